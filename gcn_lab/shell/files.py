"""The name of this build, and the front page that Streamlit's own becomes."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import gcn_core
import gcn_lab
from gcn_lab.state.paths import ASSETS

WEB_FILES = ASSETS / "web"
STREAMLIT_FILES = Path(str(files("streamlit") / "static"))
VENDOR_FILES = ASSETS / "vendor"
READING_FONT = "static/media/SourceSerifVariable-Roman.*"


@cache
def build() -> str:
    """It changes with anything that a script or a figure is made from, so both may be kept."""
    digest = hashlib.sha256(" ".join(map(version, ("plotly", "torch", "numpy", "scipy"))).encode())
    for folder in (ASSETS, *(Path(package.__path__[0]) for package in (gcn_core, gcn_lab))):
        for path in sorted(folder.rglob("*.*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def web_folder() -> str:
    return f"lab/{build()}/web"


def vendor_folder() -> str:
    return f"lab/{build()}/vendor"


@cache
def front_page(*, is_lesson: bool) -> str:
    """Streamlit's own, told where the server is: on a deep link it would guess, and log a 404."""
    head = [
        "<title>GCN Lab</title>",
        "<script>window.__streamlit = {BACKEND_BASE_URL: new URL('.', location).href,",
        # Its dialog about a lost connection would cover pictures that still work.
        "HOST_CONFIG: {blockErrorDialogs: true}}</script>",
    ]
    others = {*WEB_FILES.glob("site/*"), *WEB_FILES.glob("vote/*")}  # of pages without Streamlit
    for path in sorted({*WEB_FILES.rglob("*.js")} - others):
        address = f"{web_folder()}/{path.relative_to(WEB_FILES).as_posix()}"
        head.append(f'<link rel="modulepreload" href="{address}">')
    # It loads the lab's styles and reads the link, while Streamlit is still starting.
    head.append(f'<script type="module" src="{web_folder()}/streamlit/page.js"></script>')
    if is_lesson:  # the browser would ask for these only after the text has come
        fonts = [path.relative_to(STREAMLIT_FILES) for path in STREAMLIT_FILES.glob(READING_FONT)]
        for font in (*fonts, Path(vendor_folder(), "maths.woff2")):
            head.append(f'<link rel="preload" as="font" crossorigin href="{font.as_posix()}">')
    page = (STREAMLIT_FILES / "index.html").read_text(encoding="utf-8")
    return page.replace("<title>Streamlit</title>", "\n".join(head))
