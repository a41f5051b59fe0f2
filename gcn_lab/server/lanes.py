"""Where figures are built: off the event loop, in turn, with guesses only when there is time."""

import asyncio
import heapq
import itertools
import math
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import Any, TypeVar

from torch.overrides import TorchFunctionMode

MOST_WAITING = 1000
GIVES_WAY, MOST_GIVEN_SECONDS = 100, 2  # to those who come within so many times its own length
BUSY_SHARE, BUSY_SECONDS = 0.35, 2  # of one processor, and over how long
GLANCE_SECONDS = 0.1
ALONE_SECONDS, MOST_TURNS, IDLE_TURN_SECONDS = 0.06, 20, 0.0001
MOST_REFUSALS, FLOOD_SECONDS, REST_SECONDS = 40, 5, 30
T = TypeVar("T")


class Lane:
    """One job a thread, since torch threads that overlap all finish late.

    In a backlog the quick kinds of job go first, so that few visitors notice it.
    """

    def __init__(self, threads: int) -> None:
        self.waiting = 0  # with those being built
        self._free = threads
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._usual_seconds: defaultdict[str, float] = defaultdict(float)
        self._pool = ThreadPoolExecutor(threads, "figures")

    @property
    def is_full(self) -> bool:
        return self.waiting >= MOST_WAITING

    @asynccontextmanager
    async def turn(self, kind: str) -> AsyncIterator[None]:
        called = asyncio.get_running_loop().create_future()
        due = time.monotonic() + min(GIVES_WAY * self._usual_seconds[kind], MOST_GIVEN_SECONDS)
        heapq.heappush(self._queue, (due, next(self._arrivals), called))
        self.waiting += 1
        try:
            self._call_next()
            await called
            began = time.monotonic()
            yield
            self._usual_seconds[kind] += (time.monotonic() - began - self._usual_seconds[kind]) / 8
        finally:
            self.waiting -= 1
            self._free += not called.cancelled()
            self._call_next()

    def _call_next(self) -> None:
        while self._free and self._queue:
            *_rank, called = heapq.heappop(self._queue)
            if not called.cancelled():
                self._free -= 1
                called.set_result(None)

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._start(job))

    async def run_alone(self, job: Callable[[], T]) -> T:
        """The event loop catches up on its own work first, and then stands still for a short job.

        Torch gives up the interpreter at every operation, so beside a busy loop a job takes twice
        as long.
        """
        for _turn in range(MOST_TURNS):
            before = time.thread_time()
            await asyncio.sleep(0)
            if time.thread_time() - before < IDLE_TURN_SECONDS:
                break
        wait([running := self._start(job)], ALONE_SECONDS)
        return running.result() if running.done() else await asyncio.wrap_future(running)

    def _start(self, job: Callable[[], T]) -> Future[T]:
        return self._pool.submit(copy_context().run, job)

    async def run_while_wanted(
        self, job: Callable[[], T], has_left: Callable[[], Awaitable[bool]]
    ) -> T:
        """Raises Abandoned, once the job has stopped, if its visitor leaves."""
        brake = _Brake()

        def stoppable() -> T:
            with brake:
                return job()

        running = asyncio.ensure_future(self.run(stoppable))
        while not (await asyncio.wait([running], timeout=GLANCE_SECONDS))[0]:
            brake.is_pulled = await has_left()
        return running.result()


class Abandoned(Exception):  # noqa: N818 (it reads as what happened)
    pass


class _Brake(TorchFunctionMode):
    """A thread cannot be killed, but it can be stopped at its next torch operation."""

    is_pulled = False

    def __torch_function__(self, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if self.is_pulled:
            raise Abandoned
        return func(*args, **kwargs or {})


class Load:
    def __init__(self) -> None:
        self._since, self._used, self._share = time.monotonic(), time.process_time(), 0.0
        self._refusals: deque[float] = deque([-math.inf] * MOST_REFUSALS, MOST_REFUSALS)

    def is_high(self) -> bool:
        now, used = time.monotonic(), time.process_time()
        if now - self._since >= BUSY_SECONDS:
            self._share = (used - self._used) / (now - self._since)
            self._since, self._used = now, used
        return self._share > BUSY_SHARE or self._is_flooded()

    def refuse(self) -> int:
        """Seconds for which that page should guess no more. Saying no takes time too."""
        self._refusals.append(time.monotonic())
        return REST_SECONDS if self._is_flooded() else 0

    def _is_flooded(self) -> bool:
        return time.monotonic() - self._refusals[0] < FLOOD_SECONDS


# A large graph or a heavy figure can take seconds, so they have a lane of their own.
QUICK, SLOW, LOAD = Lane(threads=1), Lane(threads=2), Load()
