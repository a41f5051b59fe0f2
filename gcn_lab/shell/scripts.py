"""The ordinary Streamlit scripts that a teacher has put into pages/, beside the lab's outlines."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from streamlit.source_util import page_icon_and_name, page_sort_key

from gcn_lab.shell.outline import PAGES, script_of
from gcn_lab.state.paths import ROOT

OUTLINES = frozenset(map(script_of, PAGES.values()))
TAKEN = frozenset((*PAGES, "vote"))


@dataclass(frozen=True)
class Script:
    path: Path
    title: str


def teachers_scripts() -> dict[str, Script]:
    """By the address that Streamlit gives each. A new one needs no restart."""
    scripts: dict[str, Script] = {}
    for path in sorted({*(ROOT / "pages").glob("[!.]*.py")} - OUTLINES, key=page_sort_key):
        icon, slug = page_icon_and_name(path)
        if slug in TAKEN or slug in scripts:
            _warn_once(f"pages/{path.name} is left out: /{slug} is another page. Rename the file.")
        elif path.name != "__init__.py":
            scripts[slug] = Script(path, f"{icon} {slug.replace('_', ' ')}".strip())
    return scripts


@cache
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)
