"""The menu, and what must hold before any page runs."""

from base64 import b64encode
from copy import copy
from functools import cache, partial

import streamlit as st

from gcn_lab.lessons.course import LESSONS, numbered
from gcn_lab.lessons.playground.page import HOME
from gcn_lab.present.page import STAGE
from gcn_lab.shell.browser import choose_language, show
from gcn_lab.shell.outline import PAGES, TOOLS
from gcn_lab.state.language import _, current_language
from gcn_lab.state.paths import ASSETS
from gcn_lab.views.page import Page


def show_current_page() -> None:
    choose_language()
    # Streamlit marks the page that it chose, so each run needs copies of its own.
    menu = {name: list(map(copy, pages)) for name, pages in _menu(current_language.get())}
    current = st.navigation(menu, position="top")
    page = PAGES[current.url_path or HOME.slug]
    # Chromium draws the icon again whenever the address changes, and is slow at it for an SVG.
    st.set_page_config(
        f"{numbered(page)} · GCN Lab", _as_address("icon.png", "image/png"), layout="wide"
    )
    st.logo(_as_address("wordmark.svg", "image/svg+xml"))
    current.run()


@cache
def _as_address(name: str, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode((ASSETS / name).read_bytes()).decode()}"


@cache
def _menu(_language: str) -> list[tuple[str, list[st.Page]]]:
    tools = [_entry(page, _(page.title)) for page in (*TOOLS, STAGE)]
    lessons = [_entry(HOME, _("All lessons")), *(_entry(page, numbered(page)) for page in LESSONS)]
    return [("", tools), (_("Lessons"), lessons)]


def _entry(page: Page, title: str) -> st.Page:
    return st.Page(
        partial(show, page),
        title=title,
        url_path=page.slug,
        default=page is HOME,
        visibility="hidden" if page is STAGE else "visible",
    )
