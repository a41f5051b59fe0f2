"""What a visitor does to a stage, and what they can read off it."""

import re

from playwright.sync_api import expect

SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
NUMBER = re.compile(r"(−?\d+(?:\.\d+)?)(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?")


def visit(page, address):
    page.goto(address)
    expect(page.locator(".lab-language select")).to_be_attached()
    settled(page)
    return page


def settled(page):
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_visible()
    page.wait_for_function(
        """() => [...document.querySelectorAll('[class*="st-key-stage-"]')]
            .every((box) => box.querySelector('.lab-stage'))"""
    )


def read_to_the_end(page):
    """A lesson's closing questions come only as the reader nears them."""
    while page.evaluate(
        """() => {
            const waiting = document.querySelector('[class*="st-key-approach-"]');
            waiting?.scrollIntoView();
            return Boolean(waiting);
        }"""
    ):
        page.wait_for_timeout(100)
    settled(page)
    return page


def stage_named(page, key):
    return page.locator(f".st-key-stage-{key} .lab-stage")


def numbers_in(text):
    return [
        float(f"{digits.replace('−', '-')}e{power.translate(SUPERSCRIPTS) or 0}")
        for digits, power in NUMBER.findall(text)
    ]


def table_numbers(table):
    rows = table.locator("tbody tr").all()
    return [numbers_in(" ".join(row.locator("td").all_inner_texts())) for row in rows]


def pixels(panel):
    return panel.locator("canvas").last.evaluate("(canvas) => canvas.toDataURL()")


def pick_with_keys(panel, node):
    canvas = panel.locator("canvas").last
    canvas.focus()
    for _ in range(node + 1):
        canvas.press("ArrowRight")
    canvas.press("Enter")


def link_has(page, parameter):
    expect(page).to_have_url(re.compile(rf"[?&]{parameter}(&|$)"))


def drag_to(page, slider, share):
    """Leaves the mouse down."""
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=5)
