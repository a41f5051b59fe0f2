"""The whole static site, as a stream of files."""

import hashlib
from collections.abc import Iterator, Sequence
from contextvars import copy_context
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gcn_lab.lessons.course import LESSONS, numbered
from gcn_lab.lessons.playground.page import HOME
from gcn_lab.publish.browser_data import browser_data
from gcn_lab.publish.bundles import script_bundle, with_imports
from gcn_lab.publish.downloads import stored_replies
from gcn_lab.publish.figures import Progress, figure_files, opening_files
from gcn_lab.publish.folder import File, write_site
from gcn_lab.publish.stand_ins import ONLY, PAGES
from gcn_lab.server.web_files import PLOTLY
from gcn_lab.shell.files import VENDOR_FILES, WEB_FILES, build
from gcn_lab.shell.outlet import written
from gcn_lab.shell.outline import TOOLS
from gcn_lab.state.edition import is_static
from gcn_lab.state.language import LANGUAGES, _, current_language
from gcn_lab.state.markup import with_addresses
from gcn_lab.state.paths import ASSETS
from gcn_lab.views.page import Page


@cache
def templates() -> Environment:
    loader = FileSystemLoader(ASSETS / "templates" / "site")
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # and keys keep their order
    return environment


def _scripts_and_styles() -> Iterator[File]:
    yield "web/site/page.js", script_bundle().encode()
    yield "web/site/page.css", with_imports(WEB_FILES / "site" / "page.css").encode()
    yield "web/site/front.js", (WEB_FILES / "site" / "front.js").read_bytes()
    for path in sorted(VENDOR_FILES.iterdir()):
        yield f"vendor/{path.name}", path.read_bytes()
    yield "plotly.js", PLOTLY.read_bytes()
    yield from ((name, (ASSETS / name).read_bytes()) for name in ("icon.png", "wordmark.svg"))


def _words() -> dict[str, str]:
    return {
        "lessons": _("Lessons"),
        "menu": _("Menu"),
        "language": _("Language"),
        "skip": _("Skip to the content"),
        "noScript": _("The pictures need JavaScript. The text can be read without it."),
        "footer": _(
            "This is the static site of GCN Lab. Your own graphs, any seed, live training and "
            "tests for a class need the full lab, which runs on your own computer."
        ),
    }


def address(slug: str, query: str = "") -> str:
    """From one page to another. Course systems serve no folders, so it names the file."""
    return f"../{slug}/index.html?{query}".rstrip("?")


def _about_the_lab() -> str:
    return written(HOME).description()


def _page_files(page: Page, lab: str, languages: Sequence[str]) -> Iterator[File]:
    content, replies = written(page, ONLY), list(stored_replies(page))
    lessons = {HOME.slug: _("All lessons")} | {each.slug: numbered(each) for each in LESSONS}
    html = (
        templates()
        .get_template("page.html.jinja")
        .render(
            slug=page.slug,
            language=current_language.get(),
            languages={name: LANGUAGES[name] for name in languages},
            title=numbered(page),
            description=content.description() or _about_the_lab(),
            lessons=lessons,
            tools={tool.slug: _(tool.title) for tool in TOOLS if tool.slug in PAGES},
            address=address,
            lab=f"../../{lab}",
            first_files=[
                f"../../{lab}/{path}"
                for name in content.figures[:1]
                for path in opening_files(name)
            ],
            blocks=[with_addresses(block, address) for block in content.blocks],
            words=_words(),
            data=browser_data(page, languages, replies),
        )
    )
    yield f"{current_language.get()}/{page.slug}/index.html", html.encode()
    yield from ((f"{lab}/{reply.path}", reply.content) for reply in replies)


def _files(languages: Sequence[str], reduced: bool, progress: Progress) -> Iterator[File]:
    # All but the pages lies under this name, so that no cache can mix two builds.
    lab = f"lab/{hashlib.sha256(repr((build(), languages, reduced)).encode()).hexdigest()[:12]}"
    pages, about = dict[str, bytes](), {}
    for language in languages:
        current_language.set(language)
        about[language] = _about_the_lab()
        for page in PAGES.values():
            pages.update(_page_files(page, lab, languages))
    yield from pages.items()
    front = templates().get_template("front.html.jinja")
    yield "index.html", front.render(lab=lab, about=about, names=LANGUAGES).encode()
    for files in (_scripts_and_styles(), figure_files(languages, reduced, progress)):
        yield from ((f"{lab}/{name}", content) for name, content in files)


def build_site(
    folder: Path,
    languages: Sequence[str] = tuple(LANGUAGES),
    *,
    reduced: bool = False,
    progress: Progress = lambda _done, _total: None,
) -> None:
    def work() -> None:
        is_static.set(True)
        write_site(folder, _files(tuple(languages), reduced, progress))

    copy_context().run(work)
