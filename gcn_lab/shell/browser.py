"""Streamlit's three components: text, the place of a figure, and the browser's word on the frame.

Python reads the link on arrival only, and never writes it. Of all the browser's state it needs
just the language and a page's `frames`, and is told when those change.
"""

import json
from collections.abc import Mapping
from functools import cache
from itertools import count

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from gcn_lab.shell.files import web_folder
from gcn_lab.state.common import LANGUAGE
from gcn_lab.state.kinds import Choice
from gcn_lab.state.language import current_language, language_for
from gcn_lab.state.markup import as_html, with_addresses
from gcn_lab.views.page import Page

FRAME = "frame"
# Inline component code cannot import its siblings, so it only fetches the real module.
LOADER = """export default async (component) =>
  (await import(new URL("{folder}/streamlit/components.js", document.baseURI))).{name}(component)
"""


@cache
def _component(name: str) -> ComponentRenderer:
    loader = LOADER.format(folder=web_folder(), name=name)
    return st.components.v2.component(f"gcn_lab_{name}", js=loader, isolate_styles=False)


def _told() -> Mapping[str, str]:
    return st.session_state.get(FRAME, {}).get("told") or {}


def _asked(setting: Choice) -> str:
    return setting.value_in({**st.query_params.to_dict(), **_told()})


def _address(slug: str, query: str) -> str:
    return f"{slug}?{query}{'&amp;' * bool(query)}lang={current_language.get()}"


class Served:
    """The outlet of a page that Streamlit shows."""

    def __init__(self) -> None:
        self._places = count()

    def prose(self, markdown: str) -> None:
        """Streamlit's own Markdown could not mark the symbols of a formula."""
        html = json.dumps(with_addresses(as_html(markdown), _address), ensure_ascii=False)
        _component("prose")(data=html.encode(), key=f"prose-{next(self._places)}")

    def figure(self, name: str) -> None:
        """The browser fetches it, with the settings in its own address."""
        _component("figure")(data=json.dumps(name).encode(), key=f"figure-{name}")

    def asked(self, setting: Choice) -> str:
        return _asked(setting)


def choose_language() -> None:
    """What the browser said, else the link, else the visitor's last page, else their locale."""
    if LANGUAGE.accepts(text := _told().get("lang") or st.query_params.get("lang", "")):
        st.session_state["language"] = LANGUAGE.parse(text)
    current_language.set(st.session_state.get("language") or language_for(st.context.locale))


def frame(page: Page) -> None:
    """Says what this run shows. The browser answers if it wants something else."""
    shown = {LANGUAGE.name: current_language.get()} | {s.name: _asked(s) for s in page.frames}
    data, told = {"page": page.slug, "shown": shown}, _told()
    _component(FRAME)(data=json.dumps(data).encode(), key=FRAME, on_told_change=lambda: None)
    if _told() != told:  # a server that has just started hears only once this is mounted
        st.rerun()
