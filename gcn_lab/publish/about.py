"""The static site's About page, and what it hands over: the source, the licences, a citation."""

from collections.abc import Iterator
from importlib.metadata import files, version

from gcn_core.errors import N_
from gcn_lab.publish.folder import File
from gcn_lab.publish.places import Places
from gcn_lab.publish.source import source_archive
from gcn_lab.shell.frame import FULL_TITLE
from gcn_lab.shell.html import box
from gcn_lab.shell.outlet import Written
from gcn_lab.state.paths import ROOT
from gcn_lab.state.texts import filled, lesson_section
from gcn_lab.views.page import Page

ABOUT = Page("about", N_("About this site"))
AUTHORS = "The GCN Lab authors"
SECTIONS = ("heading", "source", "citing", "licences")


def about_files() -> Iterator[File]:
    """At the top of the site, where their addresses outlast a build."""
    plotly = next(path for path in files("plotly") or [] if path.name == "LICENSE.txt")
    yield "gcn-lab-source.zip", source_archive()
    yield "CITATION.cff", (ROOT / "CITATION.cff").read_bytes()
    yield "licence.txt", (ROOT / "LICENSE").read_bytes()
    yield "plotly-licence.txt", plotly.read_binary()


def _citations(url: str | None) -> dict[str, str]:
    release = version("gcn-lab")
    fields = {"author": AUTHORS, "title": FULL_TITLE}
    lines = [f'  {name} = "{{{text}}}",' for name, text in fields.items()]
    lines.append(f'  note = "Version {release}",')
    sentence = f"{AUTHORS}. *{FULL_TITLE}*. Version {release}."
    if url:
        lines.append(f'  url = "{url}",')
        sentence += f" <{url}>"
    return {"citation": sentence, "bibtex": "\n".join(["@misc{gcn-lab,", *lines, "}"])}


def about_page(folder: str, places: Places) -> Written:
    """`folder` holds the scripts, as a page sees it."""
    content, details = Written(), {"folder": folder, **_citations(places.site)}
    for name in SECTIONS:
        text = filled(lesson_section(ABOUT.slug, name), details)
        content.prose(box(f"lab-prose lab-text-{name}", text))
    return content
