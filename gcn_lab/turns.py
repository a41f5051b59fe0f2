"""Visitors' reruns take turns, first come, first served.

Python runs one thread at a time, and torch hands over at every operation. Many reruns at once
therefore spend their time changing places, and all of them finish late.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

LONGEST_TURN = 0.15  # seconds


class Turns:
    """A turn that lasts too long carries on, but no longer holds up the next.

    Each one that is still carrying on makes later turns three times as long. They share the
    processor with it, so at a fixed length they would overrun too, until all ran at once.
    """

    def __init__(self, longest: float = LONGEST_TURN) -> None:
        self._longest = longest
        self._lock = threading.Lock()
        self._line: deque[threading.Event] = deque()  # each is set when its turn begins
        self._began = 0.0
        self._overrunning = 0
        self._taken = ContextVar("in a turn", default=False)

    @contextmanager
    def take(self) -> Iterator[None]:
        """Within a turn, this is part of that turn."""
        with nullcontext() if self._taken.get() else self._wait_in_line():
            before = self._taken.set(True)
            try:
                yield
            finally:
                self._taken.reset(before)

    @contextmanager
    def _wait_in_line(self) -> Iterator[None]:
        mine = threading.Event()
        with self._lock:
            self._line.append(mine)
            if len(self._line) == 1:
                self._begin_next()
        try:
            while not mine.wait(min(max(self._time_left(), 0.001), 1)):
                with self._lock:
                    if self._time_left() <= 0 and not mine.is_set():
                        self._line.popleft()
                        self._overrunning += 1
                        self._begin_next()
            yield
        finally:
            with self._lock:
                if mine in self._line:
                    self._line.remove(mine)
                    if mine.is_set() and self._line:
                        self._begin_next()
                else:
                    self._overrunning -= 1

    def _time_left(self) -> float:
        return self._began + self._longest * 3.0**self._overrunning - time.monotonic()

    def _begin_next(self) -> None:
        self._began = time.monotonic()
        self._line[0].set()


TURNS = Turns()
