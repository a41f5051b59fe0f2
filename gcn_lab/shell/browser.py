"""The one Streamlit component. It shows a page, and says when the visitor wants another language.

Python reads the link on arrival only, and never writes it.
"""

import json
from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from gcn_lab.shell.files import web_folder
from gcn_lab.shell.outlet import written
from gcn_lab.state.common import LANGUAGE
from gcn_lab.state.language import current_language, language_for
from gcn_lab.state.markup import with_addresses
from gcn_lab.views.page import Page

KEY = "page"
# Inline component code cannot import its siblings, so it only fetches the real module.
LOADER = """export default async (component) =>
  (await import(new URL("{folder}/streamlit/page.js", document.baseURI))).show(component)
"""


@cache
def _component() -> ComponentRenderer:
    loader = LOADER.format(folder=web_folder())
    return st.components.v2.component("gcn_lab_page", js=loader, isolate_styles=False)


@cache
def contents(page: Page, language: str) -> bytes:
    """`Contents` in assets/web/streamlit/page.js."""

    def address(slug: str, query: str) -> str:
        return f"{slug}?{query}{'&amp;' * bool(query)}lang={language}"

    current_language.set(language)
    html = with_addresses("".join(written(page).blocks), address)
    about = {"slug": page.slug, "language": language, "html": html}
    return json.dumps(about, ensure_ascii=False).encode()


def _told() -> str:
    return st.session_state.get(KEY, {}).get("language") or ""


def choose_language() -> None:
    """What the browser said, else the link, else the visitor's last page, else their locale."""
    if LANGUAGE.accepts(text := _told() or st.query_params.get("lang", "")):
        st.session_state["language"] = LANGUAGE.parse(text)
    current_language.set(st.session_state.get("language") or language_for(st.context.locale))


def show(page: Page) -> None:
    data, told = contents(page, current_language.get()), _told()
    _component()(data=data, key=KEY, on_language_change=lambda: None)
    if _told() != told:  # a server that has just started hears only once this is mounted
        st.rerun()
