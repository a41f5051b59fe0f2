"""Tabs stay open while their server is replaced by one of another build."""

import os
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.outage import OUTAGE_ERRORS, offline_notice, without_streamlit
from tests.browser.rooms import counted, have_voted, open_room, option, vote
from tests.browser.stage import header, link_has, settled, visit, with_streamlit
from tests.browser.test_present import SAMPLE, at_step, start_own
from tests.browser.test_quiz import HOPS, answer, layers_and_epochs
from tests.support.chromium import watched_page
from tests.support.servers import lab_server

EXPECTED = re.compile(f"{OUTAGE_ERRORS.pattern}|status of 4(04|10)")
PASTED = "ann bob\nbob cy"


def build_of(page):
    return page.locator("script[defer]").get_attribute("src").split("/")[1]


def renewed(page, old):
    expect(page.locator("script[defer]")).not_to_have_attribute("src", re.compile(old))
    return page


def with_a_newer_library(folder):
    """The versions of the libraries are part of the build."""
    (folder / "scipy-99.dist-info").mkdir()
    (folder / "scipy-99.dist-info" / "METADATA").write_text("Name: scipy\nVersion: 99\n")
    return os.environ | {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def tabs(browser, tmp_path_factory):
    with ExitStack() as stack:
        with lab_server() as old:

            def tab():
                return stack.enter_context(watched_page(browser, old.url, EXPECTED))

            tabs = SimpleNamespace(
                figure=visit(without_streamlit(tab()), "/playground?rounds=2&seed=7"),
                action=visit(without_streamlit(tab()), HOPS),
                turning=with_streamlit(visit(tab(), "/playground")),
                pasting=with_streamlit(visit(tab(), "/your-graph")),
                lecturer=without_streamlit(tab()),
                phone=tab(),
            )
            tabs.pasting.locator("textarea").first.fill(PASTED)
            tabs.pasting.get_by_role("button", name="Use this graph").wait_for()
            start_own(tabs.lecturer, SAMPLE)
            tabs.lecturer.reload()  # as one who chose the file some other day
            tabs.phone.goto(f"/vote?room={open_room(settled(tabs.lecturer))}")
            tabs.lecturer.keyboard.press("PageDown")
            at_step(tabs.lecturer, 1, asking=True)
            vote(tabs.phone, 1)
            tabs.old = build_of(tabs.figure)
        option(tabs.phone, 2).click()
        env = with_a_newer_library(tmp_path_factory.mktemp("newer"))
        with lab_server(port=old.port, env=env):
            yield tabs
            stack.close()


def test_a_room_and_its_phone_reload_and_keep_a_vote_that_was_cast_meanwhile(tabs):
    counted(renewed(tabs.phone, tabs.old), 2)
    have_voted(renewed(tabs.lecturer, tabs.old), 1, 1)


def test_a_new_figure_reloads_a_tab_with_no_socket_at_the_chosen_settings(tabs):
    tabs.figure.get_by_role("combobox", name="Graph").select_option("ring")
    settled(renewed(tabs.figure, tabs.old))
    for parameter in ("graph=ring", "rounds=2", "seed=7"):
        link_has(tabs.figure, parameter)
    expect(offline_notice(tabs.figure)).to_be_empty()


def test_an_action_reloads_a_tab_with_no_socket_and_keeps_the_typed_answer(tabs):
    layers, _epochs = layers_and_epochs(tabs.action)
    answer(tabs.action, layers)
    offline_notice(tabs.action).get_by_role("button", name="Reload").click()
    settled(renewed(tabs.action, tabs.old))
    tabs.action.get_by_role("button", name="Check").click()
    expect(tabs.action.get_by_text(f"so the answer is {layers}")).to_be_visible()


def test_a_tab_with_pasted_text_is_not_reloaded_but_told(tabs):
    tabs.pasting.get_by_role("button", name="Use this graph").click()
    expect(offline_notice(tabs.pasting)).to_contain_text("The lab has been updated")
    expect(tabs.pasting.locator("textarea").first).to_have_value(PASTED)
    assert build_of(tabs.pasting) == tabs.old


def test_the_next_page_is_the_new_servers(tabs):
    header(with_streamlit(tabs.turning)).get_by_role("link", name="Quiz").click()
    expect(renewed(tabs.turning, tabs.old).locator(".lab-quiz-card")).to_be_visible()
