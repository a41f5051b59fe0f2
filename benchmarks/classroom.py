"""A class on one server. CLASS_SIZE and CLASS_SECONDS change it."""

import asyncio
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser

from benchmarks.crowd import TRAINED_ON, Tally, arrive_at_once, hold_class
from benchmarks.results import Result
from benchmarks.warm import HAS_STARTED, warm_server
from tests.support.chromium import chromium
from tests.support.servers import script_server

VISITORS = int(os.environ.get("CLASS_SIZE", 300))
SECONDS = float(os.environ.get("CLASS_SECONDS", 300))
AT_ONCE = 100
SLOWEST_MS, MOST_MB, MOST_GROWTH = 200, 1500, 2
PLAIN_PAGE = Path(__file__).with_name("plain_page.py")


def measure() -> Iterator[Result]:
    # Started in the checkout, the plain page would pick up the lab's own settings.
    with TemporaryDirectory() as empty, script_server(PLAIN_PAGE, cwd=Path(empty)) as plain:
        with chromium() as browser:
            plain_bytes = first_visit(browser, plain.url, ".gtitle")
        plain_rush = asyncio.run(arrive_at_once(plain, AT_ONCE, plain=True))

    with warm_server() as server:
        lesson = asyncio.run(hold_class(server, VISITORS, SECONDS))
        rush = asyncio.run(arrive_at_once(server, AT_ONCE))
        with chromium() as browser:
            lab_bytes = first_visit(browser, f"{server.url}/playground", "[data-round]")
        logged = ["a traceback in the server's log"] * server.log().count("Traceback")

    errors = [*lesson.errors, *rush.errors, *logged]
    for error in (*errors, *plain_rush.errors):
        print(error, file=sys.stderr)
    yield Result("Students", "", VISITORS, None, "–", None)
    yield Result("Errors", "", len(errors), None, "0", not errors)
    yield from _waits(lesson)
    yield from _memory(lesson)
    name = f"{AT_ONCE} arrive at once, beside the plain page"
    yield Result(name, "s", rush.seconds, plain_rush.seconds, "–", None)
    name = "First visit, beside the plain page"
    yield Result(name, "MB", lab_bytes / 1e6, plain_bytes / 1e6, "–", None)


def _waits(lesson: Tally) -> Iterator[Result]:
    yield Result("Actions", "", len(lesson.waits), None, "–", None)
    for rank in (50, 95, 99):
        ours = 1000 * float(np.percentile([wait for wait, _action in lesson.waits], rank))
        target, met = (f"< {SLOWEST_MS} ms", ours < SLOWEST_MS) if rank == 95 else ("–", None)
        yield Result(f"Wait, {rank}th percentile", "ms", ours, None, target, met)
    name = f"Training runs finished meanwhile, on {TRAINED_ON}"
    yield Result(name, "", lesson.trainings, None, "> 0", lesson.trainings > 0)
    served = 100 * lesson.guesses_served / lesson.guesses
    yield Result(f"Served, of {lesson.guesses:,} requests made ahead", "%", served, None, "–", None)
    busy = 100 * lesson.processor_seconds / lesson.seconds
    yield Result("The server’s use of one core", "%", busy, None, "–", None)


def _memory(lesson: Tally) -> Iterator[Result]:
    peak = max(lesson.memory) / 1e6
    name = "Peak memory, with the training worker"
    yield Result(name, "MB", peak, None, f"< {MOST_MB:,} MB", peak < MOST_MB)
    growth = _growth(lesson)
    name = "Its growth from the fourth fifth of the class to the last"
    yield Result(name, "%", growth, None, f"< {MOST_GROWTH} %", growth < MOST_GROWTH)


def _growth(tally: Tally) -> float:
    *_earlier, fourth, last = (mean(part.tolist()) for part in np.array_split(tally.memory, 5))
    return float(100 * (last / fourth - 1))


def first_visit(browser: Browser, url: str, drawn: str) -> int:
    """Bytes on the wire with an empty cache, headers and WebSocket messages included."""
    sizes: list[int] = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("websocket", lambda ws: ws.on("framereceived", lambda m: sizes.append(len(m))))
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda e: sizes.append(e["encodedDataLength"]))
        network.send("Network.enable")
        page.goto(url)
        page.wait_for_selector(drawn, timeout=120_000)
        page.wait_for_function(HAS_STARTED, timeout=120_000)
        page.wait_for_timeout(3000)  # fonts come last
    return sum(sizes)
