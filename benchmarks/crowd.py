"""Many students on one server: at a class's pace, or all arriving at once."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

import aiohttp
import psutil

from benchmarks.students import Student
from benchmarks.tab import Tab, VisitError, open_tab, require
from gcn_core.training.sources import is_ready
from tests.support.servers import Server

PACE_SECONDS, FILING_IN_SECONDS, TRAINERS = 5, 10, 2
POINTING_SECONDS = 0.5  # from reaching a control to clicking it, which is no wait
TRAINED_ON = "cora" if is_ready("cora") else "communities"


@dataclass
class Tally:
    waits: list[tuple[float, str]] = field(default_factory=list)  # seconds, and for what
    errors: list[str] = field(default_factory=list)
    memory: list[int] = field(default_factory=list)  # bytes, once a second
    trainings: int = 0
    seconds: float = 0
    processor_seconds: float = 0  # of the server, without its training worker
    guesses: int = 0
    guesses_served: int = 0


Stay = Callable[[Tab, int], Awaitable[None]]


async def _together(server: Server, stay: Stay, numbers: Iterable[int], tally: Tally) -> Tally:
    async def one(number: int) -> None:
        try:
            async with open_tab(server.url) as tab:
                await stay(tab, number)
                tally.guesses += tab.guesses
                tally.guesses_served += tab.guesses_served
        except (VisitError, aiohttp.ClientError, OSError) as error:
            tally.errors.append(f"visitor {number}: {error!r}")

    start = perf_counter()
    await asyncio.gather(*map(one, numbers))
    tally.seconds = perf_counter() - start
    return tally


def memory_of(server: Server) -> int:
    """Resident bytes of the server and its training worker. Shared libraries count twice."""
    parent, total = psutil.Process(server.pid), 0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def _processor_seconds(server: Server) -> float:
    return float(sum(psutil.Process(server.pid).cpu_times()[:2]))


async def hold_class(server: Server, visitors: int, seconds: float) -> Tally:
    tally, end = Tally(), perf_counter() + FILING_IN_SECONDS + seconds

    async def study(tab: Tab, number: int) -> None:
        student, clock = Student(tab, number), Random(f"clock {number}")
        # Waits count from when an action was due, so a slow server cannot slow the class down.
        due = perf_counter() + clock.uniform(0, FILING_IN_SECONDS)
        await asyncio.sleep(due - perf_counter())
        await student.open(student.first_page)
        tally.waits.append((perf_counter() - due, f"{student.first_page}: open"))
        while (due := due + PACE_SECONDS * clock.uniform(0.5, 1.5)) < end:
            await asyncio.sleep(due - perf_counter())
            click = await student.reach_for_something()
            await asyncio.sleep(POINTING_SECONDS)
            action = await click()
            wait = perf_counter() - due - POINTING_SECONDS
            tally.waits.append((wait, f"{student.visit.slug}: {action}"))

    async def train(tab: Tab, number: int) -> None:
        student = Student(tab, number)
        student.language = "en"
        await student.open("training", data=TRAINED_ON, layers="16")
        while perf_counter() < end:
            # A new seed, so that the run is neither cached nor shared.
            for step in (student.reseed, student.visit.train):
                start = perf_counter()
                await step()
                tally.waits.append((perf_counter() - start, f"training: {step.__name__}"))
            require(await student.visit.watch_training() == "Finished", "training did not finish")
            tally.trainings += 1

    async def weigh() -> None:
        before = _processor_seconds(server)
        while perf_counter() < end:
            tally.memory.append(memory_of(server))
            await asyncio.sleep(1)
        await studying
        tally.processor_seconds = _processor_seconds(server) - before

    studying = asyncio.create_task(_together(server, study, range(TRAINERS, visitors), tally))
    gc.disable()  # a collection would stop every student at once, and count as their wait
    try:
        await asyncio.gather(_together(server, train, range(TRAINERS), tally), weigh())
    finally:
        gc.enable()
    return tally


async def arrive_at_once(server: Server, visitors: int, *, plain: bool = False) -> Tally:
    async def open_the_lab(tab: Tab, number: int) -> None:
        student = Student(tab, 1000 + number)
        await student.open(student.first_page)

    async def open_the_plain_page(tab: Tab, number: int) -> None:
        await tab.fetch("")
        elements = await tab.run_page("", {"seed": str(number)})
        require(any(e.HasField("plotly_chart") for e in elements), "the plain page has no chart")

    stay = open_the_plain_page if plain else open_the_lab
    return await _together(server, stay, range(visitors), Tally())
