"""An ordinary Streamlit script in pages/, in a copy of the lab that `streamlit run` started."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.stage import from_menu, header, visit, with_streamlit
from tests.support.chromium import watched_page
from tests.support.servers import CHECKOUT, script_server

HOMEWORK = """import streamlit as st

st.set_page_config(page_title="Homework")
"# Degrees"
degree = st.sidebar.number_input("Degree", value=int(st.query_params.get("degree", 3)))
st.write(f"With its loop: {degree + 1}")
st.session_state["last"] = degree
if st.button("To the lesson"):
    st.switch_page("pages/normalization.py")
"""
NOTES = "import streamlit as st\nst.write(f\"Last degree: {st.session_state.get('last')}\")\n"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teachers")
    for name in ("assets", "pages", "gcn_lab", ".streamlit"):
        shutil.copytree(CHECKOUT / name, folder / name)
    (folder / "gcn_core").symlink_to(CHECKOUT / "gcn_core")
    with script_server(shutil.copy(CHECKOUT / "app.py", folder), cwd=folder) as server:
        for name, text in {"1_📈_My_Homework": HOMEWORK, "2_筆記": NOTES, "3_quiz": NOTES}.items():
            (folder / "pages" / f"{name}.py").write_text(text, encoding="utf-8")
        yield server


@pytest.fixture
def page(browser, lab):
    with watched_page(browser, lab.url) as tab:
        yield tab


def test_it_is_in_the_menu_and_its_widgets_work(page):
    header(with_streamlit(visit(page, "/"))).get_by_role("link", name="📈 My Homework").click()
    expect(page).to_have_url("/My_Homework?lang=en")
    expect(page.get_by_role("heading", name="Degrees")).to_be_in_viewport()
    page.get_by_label("Degree", exact=True).fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("With its loop: 8")).to_be_in_viewport()
    header(page).get_by_role("link", name="筆記").click()
    expect(page.get_by_text("Last degree: 7")).to_be_visible()
    expect(header(page).locator(".site-wide [aria-current]")).to_have_text("筆記")
    expect(from_menu(page, "Playground").locator("[data-round]")).to_be_visible()


def test_it_opens_by_its_address_and_can_switch_to_a_lesson(page):
    page.goto("/my-homework.?degree=5")
    expect(page.get_by_text("With its loop: 6")).to_be_visible()
    expect(page).to_have_url("/My_Homework?degree=5")
    page.get_by_role("button", name="To the lesson").click()
    expect(page.locator('[data-figure="ten-and-two"] .lab-stage')).to_be_visible()


def test_one_that_would_take_a_pages_address_is_left_out_with_a_word(page, lab):
    expect(visit(page, "/quiz").locator(".lab-quiz-card")).to_be_visible()
    assert lab.log().count("pages/3_quiz.py is left out") == 1
