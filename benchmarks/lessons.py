"""The time to open each lesson on a warm server, beside the playground's."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser

from benchmarks.results import Result
from benchmarks.warm import warm_server
from gcn_lab.lessons.course import LESSONS
from gcn_lab.lessons.playground.page import PLAYGROUND
from gcn_lab.views.page import Page
from tests.support.chromium import chromium

VISITS = 15  # with 5, a ratio moves by up to 0.35 from run to run
OPEN = """() => {
    const boxes = [...document.querySelectorAll('lab-figure')];
    const inSight = boxes.filter((box) => box.getBoundingClientRect().top < innerHeight);
    const drawn = (box) => box.querySelector('.lab-figure[aria-busy=false]');
    const isOpen = boxes.length && inSight.every(drawn);
    return Boolean(isOpen) && performance.now();
}"""


def opening_time(browser: Browser, url: str) -> float:
    """From the request, with an empty cache, until the text and the figures in sight are there."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.goto(url, wait_until="commit")
        return float(page.wait_for_function(OPEN, timeout=120_000).json_value())


def measure() -> Iterator[Result]:
    with warm_server() as lab, chromium() as browser:

        def beside_playground(lesson: Page) -> list[float]:
            """One after the other, so that a slow moment slows both."""
            return [opening_time(browser, f"{lab.url}/{p.slug}") for p in (PLAYGROUND, lesson)]

        turns = [list(map(beside_playground, LESSONS)) for _ in range(1 + VISITS)]
    for lesson, *pairs in zip(LESSONS, *turns[1:], strict=True):  # the first warms the server
        baseline, time = map(median, zip(*pairs, strict=True))
        yield Result(lesson.title, "ms", time, baseline, "< 1.5", time < 1.5 * baseline)
