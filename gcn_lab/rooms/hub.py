"""One copy's side of the rooms: it watches the shared file, and tells its browsers what changed."""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TypeVar

from gcn_lab.rooms import limits
from gcn_lab.rooms.messages import TryLater, TurnedAway
from gcn_lab.rooms.screens import Editions, editions_of, for_lecturer, for_phones
from gcn_lab.rooms.store import Standing, Store, rooms_file
from gcn_lab.state.language import current_language

GLANCE_SECONDS = 0.04  # the longest that a vote, or another copy's change, goes unnoticed
HEARTBEAT_SECONDS = 10  # a page cannot see WebSocket pings, and needs to know a dead line
UNTOLD = -1  # no room has this revision
T = TypeVar("T")


@dataclass(eq=False)
class Listener:
    """Only the latest news waits for it, so a slow phone holds up nobody and hoards nothing."""

    language: str
    voter: str | None  # the lecturer has none
    latest: str | TurnedAway = ""
    due: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: str | TurnedAway) -> None:
        if news != self.latest:
            self.latest = news
            self.due.set()

    async def news(self) -> AsyncIterator[str]:
        """An empty text is a heartbeat."""
        told = ""
        while await self.due.wait():
            self.due.clear()
            if isinstance(latest := self.latest, TurnedAway):
                raise latest
            yield "" if latest == told else latest
            told = latest


@dataclass
class Audience:
    """Those of one room who are connected to this copy."""

    editions: Editions
    listeners: set[Listener] = field(default_factory=set)
    revision: int | None = UNTOLD  # that they were last told of


class Hub:
    def __init__(self) -> None:
        self.connections = 0
        self.openings = limits.Allowance(limits.OPENINGS)
        self.visits = limits.Allowance(limits.VISITS)
        self.joins = limits.Allowance(limits.JOINS)
        self._path = rooms_file()
        self._store: Store | None = None  # a lab in which nobody votes writes no file
        self._thread = ThreadPoolExecutor(1, "rooms")  # another copy may hold the file's lock
        self._reader = ThreadPoolExecutor(1, "lectures")  # a class that joins has it read once
        self._audiences: dict[str, Audience] = {}
        self._watching: asyncio.Task[None] | None = None
        self._urgent = asyncio.Event()

    async def in_store(self, job: Callable[[Store], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._run, job))

    def _run(self, job: Callable[[Store], T]) -> T:
        try:
            self._store = self._store or Store(self._path)
            return job(self._store)
        except (sqlite3.Error, OSError) as error:
            raise TryLater(
                "The server cannot use its file of rooms ({cause}). "
                "Whoever runs it can name another in GCN_LAB_ROOMS.",
                cause=getattr(error, "strerror", None) or error,
            ) from error

    def forget_expired(self) -> None:
        """From any thread."""
        with suppress(OSError, TryLater):
            if self._path.exists():
                self._thread.submit(self._run, Store.forget_expired).result()

    async def editions(self, code: str) -> Editions:
        """A long lecture is read in another thread, so that no room's votes wait for it."""
        opened_with = await self.in_store(partial(Store.lecture, code=code))
        return await asyncio.wrap_future(self._reader.submit(editions_of, *opened_with))

    @asynccontextmanager
    async def attending(self, code: str, listener: Listener) -> AsyncIterator[Editions]:
        if code not in self._audiences:
            self._audiences.setdefault(code, Audience(await self.editions(code)))
        audience = self._audiences[code]
        audience.listeners.add(listener)
        audience.revision = UNTOLD
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            yield audience.editions
        finally:
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._audiences[code]

    def hurry(self) -> None:
        """A turned slide need not wait for the next glance."""
        self._urgent.set()

    async def _watch(self) -> None:
        beaten = time.monotonic()
        while self._audiences:
            self._urgent.clear()
            with suppress(TryLater):  # whoever writes next is told why
                await self._glance()
            if time.monotonic() > beaten + HEARTBEAT_SECONDS:
                beaten = time.monotonic()
                for audience in self._audiences.values():
                    for listener in audience.listeners:
                        listener.due.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE_SECONDS):
                    await self._urgent.wait()

    async def _glance(self) -> None:
        revisions = await self.in_store(Store.revisions)
        for code, audience in list(self._audiences.items()):
            if audience.revision == (revision := revisions.get(code)):
                continue
            # A newcomer waits for the next glance, whose news is surely later than their last vote.
            listeners, audience.revision = set(audience.listeners), revision
            try:
                standing = await self.in_store(partial(Store.standing, code=code))
            except TurnedAway as over:
                for listener in listeners:
                    listener.tell(over)
            except TryLater:
                audience.revision = UNTOLD
            else:
                _tell(listeners, audience.editions, standing)


def _tell(listeners: set[Listener], editions: Editions, standing: Standing) -> None:
    """All the phones of one language share a screen, and each gets its own votes with it."""

    @cache
    def screen(language: str, *, leads: bool) -> str:
        current_language.set(language)
        shown = (for_lecturer if leads else for_phones)(editions[language], standing)
        return json.dumps(shown, ensure_ascii=False)

    for listener in listeners:
        shared = screen(listener.language, leads=listener.voter is None)
        mine = ",".join(str(votes.get(listener.voter or "", "null")) for votes in standing.votes)
        listener.tell(f'{{"screen":{shared},"mine":[{mine}]}}')
