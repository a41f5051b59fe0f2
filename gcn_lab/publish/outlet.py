"""A page's outline, run into blocks of HTML."""

import runpy
from collections.abc import Sequence
from dataclasses import dataclass, field

from gcn_lab.publish.stand_ins import ONLY
from gcn_lab.shell.outlet import current_outlet
from gcn_lab.shell.outline import script_of
from gcn_lab.state.kinds import Choice
from gcn_lab.state.markup import as_html, as_plain_text, with_addresses
from gcn_lab.views.page import Page


def address(slug: str, query: str = "") -> str:
    """From one page to another. Course systems serve no folders, so it names the file."""
    return f"../{slug}/index.html?{query}".rstrip("?")


@dataclass
class Written:
    """The outlet of one showing of a page."""

    option: str = ""  # of the page's frame, if it has one
    blocks: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def prose(self, markdown: str) -> None:
        self.texts.append(markdown)
        self.blocks.append(with_addresses(as_html(markdown), address))

    def figure(self, name: str) -> None:
        self.figures.append(name)
        self.blocks.append(f'<lab-figure name="{name}"></lab-figure>')

    def asked(self, setting: Choice) -> str:
        return self.option

    def description(self) -> str:
        return as_plain_text("\n\n".join(self.texts)) if self.texts else ""


def _run(page: Page, option: str = "") -> Written:
    current_outlet.set(written := Written(option))
    runpy.run_path(str(script_of(page)))
    return written


def options_of(frame: Choice) -> Sequence[str]:
    return ONLY.get(frame.name, list(frame.options))


def written(page: Page) -> Written:
    """With a frame, the browser shows each block only under the options that have it."""
    if not page.frames:
        return _run(page)
    (frame,) = page.frames
    showings = {option: _run(page, option) for option in options_of(frame)}
    under: dict[str, list[str]] = {}
    for option, showing in showings.items():
        for block in showing.blocks:
            under.setdefault(block, []).append(option)

    def place(block: str) -> int:
        return showings[under[block][0]].blocks.index(block)

    def wrapped(block: str) -> str:
        if len(under[block]) == len(showings):
            return block
        shown = " shown" * (frame.default in under[block])
        options = " ".join(under[block])
        return f'<lab-when setting="{frame.name}" option="{options}"{shown}>{block}</lab-when>'

    usual = showings[frame.default]
    usual.blocks = [wrapped(block) for block in sorted(under, key=place)]
    return usual
