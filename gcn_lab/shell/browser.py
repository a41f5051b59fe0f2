"""The one Streamlit component. It carries a page to the browser, and hears of another language.

Python never writes the address.
"""

import json
from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from gcn_lab.shell.files import build
from gcn_lab.shell.served import contents, language_of
from gcn_lab.state.language import current_language
from gcn_lab.views.page import Page

KEY = "gcn-lab-page"
# assets/web/streamlit/turning.js takes the first event. In a tab that still runs another build,
# source/renewal.js takes the second. Nobody takes either in one that shows a teacher's script.
CARRIER = """export default (detail) => {{
  const isLeft = (type) => dispatchEvent(new CustomEvent(type, {{ detail, cancelable: true }}));
  if (isLeft("lab-page-{build}") && isLeft("lab-outdated")) location.reload();
}}
"""


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("gcn_lab_page", js=CARRIER.format(build=build()))


def _told() -> str:
    return st.session_state.get(KEY, {}).get("language") or ""


def choose_language() -> None:
    asked = _told() or st.query_params.get("lang", "")
    current_language.set(language_of(asked, st.context.cookies, st.context.headers))


def show(page: Page) -> None:
    data, told = json.dumps(contents(page), ensure_ascii=False).encode(), _told()
    _component()(data=data, key=KEY, on_language_change=lambda: None)
    if _told() != told:  # a server that has just started hears only once this is mounted
        st.rerun()
