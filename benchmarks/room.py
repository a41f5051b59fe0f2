"""A lecture hall votes. The phones are simulated, and the lecturer has a real Chromium."""

import asyncio
import json
import os
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from csv import DictReader
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
from playwright.sync_api import Browser, Page
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.clicks import HERE, LAB_NUMBERS, PLAIN_TITLE, median_wait, named, opened
from benchmarks.results import Result
from benchmarks.warm import wait_until_warm
from tests.support.chromium import chromium
from tests.support.servers import Server, lab_server, script_server

PHONES, SECONDS_TO_VOTE, TURNS, MOST_SLOWING = 500, 5, 10, 2
OPTIONS = 3
STEP = """## Step
Link: /playground?rounds=3
Question: Which rule keeps $\\sigma(SHW)$ in scale?
- [ ] The sum
- [x] The mean
- [ ] Neither
"""
LECTURE = f"# A hall\nVersion: 2\n{STEP * (TURNS + 1)}"
# The page's clock and this process's are the same machine's.
TURN = """() => {
    const now = performance.timeOrigin + performance.now();
    document.querySelector('[aria-label="Next slide"]').click();
    return now / 1000;
}"""
T = TypeVar("T")


class Phone:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.mine = socket, [None]
        self.reached: dict[tuple[int, bool], float] = {}  # when it first heard of each place
        self.errors: list[str] = []
        self.heard = asyncio.Event()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for text in self.socket:
            if "refused" in (news := json.loads(text or "{}")):
                self.errors.append(news["refused"])
            elif screen := news.get("screen"):
                self.reached.setdefault((screen["step"], screen["revealed"]), time.time())
                self.mine = news["mine"]
                self.heard.set()

    async def until(self, holds: Callable[[], bool]) -> None:
        async with asyncio.timeout(60):
            while not holds():
                await self.heard.wait()
                self.heard.clear()

    async def vote(self, *options: int) -> None:
        """Until the room has confirmed the last."""
        for option in options:
            vote = {"type": "vote", "step": 1, "round": 1, "option": option}
            await self.socket.send(json.dumps(vote))
        await self.until(lambda: self.mine == [options[-1]])


class Hall:
    """Its phones live in a thread of their own, beside Playwright's."""

    def __init__(self) -> None:
        self.phones: list[Phone] = []
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def join(self, server: Server, code: str) -> None:
        async def one() -> Phone:
            address = f"{server.url.replace('http', 'ws')}/room/live"
            phone = Phone(await connect(address, proxy=None, open_timeout=60))
            greeting = {"type": "join", "code": code, "language": "en"}
            await phone.socket.send(json.dumps(greeting | {"secret": secrets.token_hex(16)}))
            await phone.until(lambda: bool(phone.reached))
            return phone

        self.phones = await asyncio.gather(*(one() for _ in range(PHONES)))

    async def vote_at_once(self) -> float:
        """Each phone taps one option, changes its mind, and taps that twice."""
        start = time.perf_counter()
        await asyncio.gather(
            *(
                phone.vote((i + 1) % OPTIONS, i % OPTIONS, i % OPTIONS)
                for i, phone in enumerate(self.phones)
            )
        )
        return time.perf_counter() - start

    @contextmanager
    def voting(self) -> Iterator[None]:
        """Meanwhile, every phone changes its vote every SECONDS_TO_VOTE."""

        async def keep_on(i: int, phone: Phone) -> None:
            await asyncio.sleep(SECONDS_TO_VOTE * i / PHONES)
            for turn in count(1):
                pause = asyncio.sleep(SECONDS_TO_VOTE)
                await asyncio.gather(phone.vote((i + turn) % OPTIONS), pause)

        async def all_keep_on() -> None:
            await asyncio.gather(*(keep_on(*numbered) for numbered in enumerate(self.phones)))

        going = asyncio.run_coroutine_threadsafe(all_keep_on(), self.loop)
        yield
        if not going.cancel():
            going.result()

    async def reach(self, place: tuple[int, bool]) -> list[float]:
        await asyncio.gather(*(_hears_of(phone, place) for phone in self.phones))
        return [phone.reached[place] for phone in self.phones]

    async def leave(self) -> None:
        await asyncio.gather(*(phone.socket.close() for phone in self.phones))


async def _hears_of(phone: Phone, place: tuple[int, bool]) -> None:
    await phone.until(lambda: place in phone.reached)


def _start_lecture(browser: Browser, server: Server) -> tuple[Page, str]:
    page = opened(browser, f"{server.url}/present", ".lab-own-lecture-tool input")
    file = {"name": "hall.txt", "mimeType": "text/plain", "buffer": LECTURE.encode()}
    page.locator("input[type=file]").set_input_files(file)  # type: ignore[arg-type]
    page.locator("[data-lecture=own] .lab-primary").click()
    page.get_by_role("button", name="Open a room for votes").click()
    code = page.locator(".lab-room-code").inner_text().replace(" ", "")
    for key in ("PageDown", "c"):
        page.keyboard.press(key)
    page.wait_for_selector("[data-round]")
    page.get_by_role("button", name="More settings").click()
    page.evaluate("bench.declineGuesses()")
    return page, code


def _clicks(page: Page) -> float:
    """A new seed before each click keeps its answer out of every cache."""
    rules = named(page, "radio", "Row mean", "Sum", "Symmetric (GCN)")
    return median_wait(page, rules, LAB_NUMBERS, named(page, "button", "New seed"))


def _miscounted(page: Page) -> int:
    page.keyboard.press("q")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the votes").click()
    page.keyboard.press("Escape")
    rows = DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    counted = [int(row["first_vote"]) for row in rows if row["step"] == "1"]
    cast = Counter(i % OPTIONS for i in range(PHONES))
    return sum(abs(counted[option] - cast[option]) for option in range(OPTIONS))


def _turns(page: Page, hall: Hall) -> Iterator[float]:
    """For each new step, the milliseconds from the click until 95% of the phones have it."""
    for step in range(2, TURNS + 2):
        page.evaluate(TURN)  # the reveal
        page.wait_for_timeout(1000)
        start = page.evaluate(TURN)
        yield 1000 * (float(np.percentile(hall.run(hall.reach((step, False))), 95)) - start)
        page.wait_for_timeout(1000)


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder, chromium() as browser:
        with (
            script_server(HERE / "plain_page.py") as server,
            closing(opened(browser, server.url, ".gtitle")) as page,
        ):
            plain = median_wait(page, named(page, "radio", "mean", "symmetric"), PLAIN_TITLE, [])
        with lab_server(env={**os.environ, "GCN_LAB_ROOMS": str(Path(folder, "rooms"))}) as server:
            wait_until_warm(server)
            (page, code), hall = _start_lecture(browser, server), Hall()
            idle = _clicks(page)
            hall.run(hall.join(server, code))
            seconds, miscounted = hall.run(hall.vote_at_once()), _miscounted(page)
            with hall.voting():
                busy = _clicks(page)
            turn = float(np.median(list(_turns(page, hall))))
            hall.run(hall.leave())
            errors = sum(len(p.errors) for p in hall.phones) + server.log().count("Traceback")

    name, goal = f"{PHONES} phones vote at once, three taps each", SECONDS_TO_VOTE
    yield Result(name, "s", seconds, None, f"< {goal} s", seconds < goal)
    yield Result("Votes lost or counted twice", "", miscounted, None, "0", not miscounted)
    yield Result("Refusals and errors", "", errors, None, "0", not errors)
    name = "A turned slide reaches 95% of them, beside a click on the plain page"
    yield Result(name, "ms", turn, plain, "< 1", turn < plain)
    name = "The lecturer’s click while they vote, beside one in an empty room"
    yield Result(name, "ms", busy, idle, f"≤ {MOST_SLOWING}", busy <= MOST_SLOWING * idle)
