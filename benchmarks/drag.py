"""What a new picture costs while the rounds slider is being dragged, beside the release."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.async_api import (
    CDPSession,
    FloatRect,
    Locator,
    Playwright,
    async_playwright,
)

from benchmarks.release import release_server
from benchmarks.results import Result
from benchmarks.warm import HAS_STARTED, warm_server
from tests.support.chromium import chromium_path

HERE = Path(__file__).parent
TURNS, MOVES_A_TURN = 5, 90
HALF_A_THUMB = 10

CASES = {
    "karate club": "playground?graph=karate",
    "300 nodes": "playground?graph=communities-300",
    "3,000 nodes": "playground?graph=communities-3000",
    **{slug: slug for slug in ("blind-spots", "over-smoothing", "reach", "spectrum", "remedies")},
}


@dataclass(frozen=True)
class Sweep:
    main_thread: float  # milliseconds of processor time for each new picture
    all_threads: float
    pictures_a_second: float
    sent: int


@dataclass(frozen=True)
class HeldSlider:
    """A page's first rounds slider, with the mouse down on it."""

    stage: Locator
    track: FloatRect
    stops: int
    tab: CDPSession
    browser: CDPSession
    sent: list[object]

    async def sweep(self, moves: int) -> Sweep:
        """One stop a move. A page takes one move a frame, so a slow one draws the same pictures."""
        await self.stage.evaluate("(stage) => bench.countPictures(stage)")
        before = await self._processor_seconds()
        for move in range(1, moves + 1):
            x, y = _along(self.track, move % self.stops / (self.stops - 1))
            # Playwright's own mouse runs scripts in the page on every move.
            event = {"type": "mouseMoved", "button": "left", "x": x, "y": y}
            await self.tab.send("Input.dispatchMouseEvent", event)
        count = await self.stage.page.evaluate("bench.stop()")
        after, pictures = await self._processor_seconds(), count["pictures"]
        main, whole = (1000 * (b - a) / pictures for a, b in zip(before, after, strict=True))
        return Sweep(main, whole, pictures / count["seconds"], len(self.sent))

    async def _processor_seconds(self) -> tuple[float, float]:
        """Of the page's main thread, and of the page and the compositor together."""
        metrics = (await self.tab.send("Performance.getMetrics"))["metrics"]
        (main,) = (each["value"] for each in metrics if each["name"] == "ThreadTime")
        processes = (await self.browser.send("SystemInfo.getProcessInfo"))["processInfo"]
        return main, sum(one["cpuTime"] for one in processes if one["type"] in ("renderer", "GPU"))


def _along(track: FloatRect, share: float) -> tuple[float, float]:
    across = HALF_A_THUMB + share * (track["width"] - 2 * HALF_A_THUMB)
    return track["x"] + across, track["y"] + track["height"] / 2


@asynccontextmanager
async def held_slider(playwright: Playwright, url: str) -> AsyncIterator[HeldSlider]:
    async with await playwright.chromium.launch(executable_path=chromium_path()) as browser:
        page = await browser.new_page(viewport={"width": 1366, "height": 768})
        await page.add_init_script(path=HERE / "watching.js")
        sent: list[object] = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
        page.on("request", lambda request: sent.append(request))
        await page.goto(url)
        stage = page.locator(".lab-stage[data-round]").first
        await stage.wait_for(timeout=120_000)
        await page.wait_for_function(HAS_STARTED, timeout=120_000)
        await stage.evaluate("(stage) => stage.scrollIntoView({block: 'center'})")
        slider = stage.locator(".lab-track input")
        await slider.hover()
        # The page may fetch ahead, once it is idle or pointed at. That is no part of the drag.
        while sent:
            sent.clear()
            await page.wait_for_timeout(3000)
        track = await slider.bounding_box()
        if track is None:
            raise RuntimeError("The slider is not on the page.")
        await page.mouse.move(*_along(track, 0))
        await page.mouse.down()
        stops = 1 + int(await slider.evaluate("(slider) => slider.max"))
        tab = await page.context.new_cdp_session(page)
        await tab.send("Performance.enable")
        held = HeldSlider(stage, track, stops, tab, await browser.new_browser_cdp_session(), sent)
        await held.sweep(MOVES_A_TURN)  # while its scripts are being compiled
        yield held


async def in_turns(lab_url: str, release_url: str) -> list[tuple[Sweep, Sweep]]:
    """Taking turns, both meet the same load on the machine."""
    async with (
        async_playwright() as playwright,
        held_slider(playwright, lab_url) as lab,
        held_slider(playwright, release_url) as release,
    ):
        return [
            (await lab.sweep(MOVES_A_TURN), await release.sweep(MOVES_A_TURN))
            for _turn in range(TURNS)
        ]


def compared(name: str, turns: list[tuple[Sweep, Sweep]]) -> Iterator[Result]:
    def medians(measure: str) -> tuple[float, float]:
        ours, theirs = ([getattr(turn[side], measure) for turn in turns] for side in (0, 1))
        return median(ours), median(theirs)

    sent, (cost, old_cost) = turns[-1][0].sent, medians("main_thread")
    met = cost <= old_cost and not sent
    yield Result(f"{name}: main thread; {sent} messages", "ms", cost, old_cost, "≤ 1", met)
    yield Result(f"{name}: all threads", "ms", *medians("all_threads"), "–", None)
    yield Result(f"{name}: frames a second", "fps", *medians("pictures_a_second"), "–", None)


def measure() -> Iterator[Result]:
    with warm_server() as lab, release_server() as release:
        for name, address in CASES.items():
            turns = asyncio.run(in_turns(f"{lab.url}/{address}", f"{release.url}/{address}"))
            yield from compared(name, turns)
