"""A browser tab without the browser: it makes the requests that assets/web makes.

tests/browser/test_simulated_student.py holds it to Chromium's. Scripts and fonts count as cached.
"""

import asyncio
import json
import re
import struct
import zlib
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

import aiohttp
import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from yarl import URL

from gcn_lab.shell.files import build

PATIENCE_SECONDS, CONNECTIONS, NOT_NOW = 60, 6, 204
STREAMLIT_SECONDS = 1  # as in assets/web/streamlit/starting.js
PLACE = re.compile('(<lab-when [^>]*>)?<lab-figure name="([^"]+)"')
PAGE_DATA = re.compile('<script type="application/json" id="page-data">(.*?)</script>')
CHROMIUM = {
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-US",
    "Sec-Fetch-Dest": "empty",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Site": "same-origin",
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome",
}

Link = dict[str, str]


class VisitError(Exception):
    """Something that a visitor would have seen go wrong."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise VisitError(complaint)


class Control(msgspec.Struct, gc=False):
    kind: str = "slider"
    name: str = ""
    offered: tuple[str, ...] = ()
    values: tuple[str, ...] | Link = ()
    resets: tuple[str, ...] = ()
    sets: Link = {}
    low: float = 0
    high: float = float("inf")


class View(msgspec.Struct, gc=False):
    control: Control | None = None


class Preset(msgspec.Struct, gc=False):
    label: str


class Stage(msgspec.Struct, gc=False):
    """The little of a payload that decides what is asked for next."""

    rows: list[list[View]]
    controls: list[Control]
    slider: Control | None
    presets: list[Preset]
    tool: dict[str, Any] | None
    settled: Link = {}
    unavailable: dict[str, list[str]] = {}
    question: dict[str, Any] = {}


class Payload(msgspec.Struct, gc=False):
    stage: Stage
    axes: dict[str, tuple[str, ...]]


def header_of(reply: bytes) -> bytes:
    return reply[4 : 4 + struct.unpack_from("<I", reply)[0]]


class Tab:
    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self.session, self.url = session, url
        self.asked: set[str] = set()  # the addresses
        self.guesses = self.guesses_served = 0
        self.failure: BaseException | None = None  # of something that nobody was waiting for
        self.streamlit: asyncio.Task[None] | None = None  # its start on this page
        self._rest_until = 0.0
        self._kept: dict[str, Payload] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """It ends, at the latest, when the tab leaves the page."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            self.failure = self.failure or task.exception()

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def fetch(
        self, address: str, body: str | None = None, *, ahead: bool = False
    ) -> tuple[bytes, bool]:
        """The reply, which is empty for "not now", and whether the browser may keep it."""
        url, headers = URL(f"{self.url}/{address}", encoded=True), {"X-Ahead": "1"} if ahead else {}
        method = "GET" if body is None else "POST"
        self.asked.add(address)
        try:
            reply = await self.session.request(method, url, data=body, headers=headers)
        except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
            # As Chromium does, when the server has just closed an idle connection.
            reply = await self.session.request(method, url, data=body, headers=headers)
        async with reply:
            data = await reply.read()
        is_put_off = ahead and reply.status == NOT_NOW
        if is_put_off:
            self._rest_until = perf_counter() + int(reply.headers.get("Retry-After", 0))
        require(reply.status == 200 or is_put_off, f"{address} gave {reply.status}")
        if "Content-Encoding" in reply.headers:
            data = zlib.decompress(data, wbits=31)
        return data, "immutable" in reply.headers.get("Cache-Control", "")

    async def figure(self, name: str, link: Link, *, ahead: bool = False) -> Payload | None:
        address = f"figure/{name}?{_query(link)}"
        if address in self._kept:
            return self._kept[address]
        if ahead and perf_counter() < self._rest_until:
            return None
        reply, lasting = await self.fetch(address, ahead=ahead)
        self.guesses += ahead
        if not reply:
            return None
        self.guesses_served += ahead
        payload = msgspec.json.decode(header_of(reply), type=Payload)
        if lasting:
            self._kept[address] = payload
        return payload

    async def act(self, action: str, link: Link, body: object = None) -> dict[str, Any]:
        posted = "" if body is None else json.dumps(body)
        reply, _lasting = await self.fetch(f"action/{action}?{_query(link)}", posted)
        return dict(msgspec.json.decode(header_of(reply))["stage"])

    async def open_page(self, slug: str, link: Link) -> tuple[dict[str, Any], list[str]]:
        """Its arrival, and the figures that it shows under its usual settings."""
        html = (await self.fetch(f"{slug}?{urlencode(link)}"))[0].decode()
        (data,) = PAGE_DATA.findall(html)
        self.streamlit = self.start(self._start_streamlit(slug, link))
        places = PLACE.findall(html)
        shown = [name for when, name in places if not when or when.endswith(" shown>")]
        return msgspec.json.decode(data)["arrival"], shown

    async def _start_streamlit(self, slug: str, link: Link) -> None:
        """Behind the page, so that nobody waits for it."""
        await asyncio.sleep(STREAMLIT_SECONDS)
        elements = await self.run_page(slug, link)
        require(any(e.HasField("bidi_component") for e in elements), "Streamlit sent no page")

    async def run_page(self, slug: str, link: Link) -> list[Element]:
        """A new Streamlit session, which stays open, and all that its first run shows."""
        await asyncio.gather(self.fetch("_stcore/health"), self.fetch("_stcore/host-config"))
        finished: asyncio.Future[list[Element]] = asyncio.Future()
        session = self.start(self._session(slug, link, finished))
        await asyncio.wait(
            [finished, session], timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        require(finished.done(), f"/{slug} did not finish: {self.failure!r}")
        return finished.result()

    async def _session(
        self, slug: str, link: Link, finished: asyncio.Future[list[Element]]
    ) -> None:
        request, elements = BackMsg(), []
        state = request.rerun_script
        state.page_name, state.query_string = slug, urlencode(link)
        state.context_info.locale, state.context_info.url = "en-US", f"{self.url}/{slug}"
        stream = f"{self.url}/_stcore/stream"
        async with self.session.ws_connect(
            stream, protocols=["streamlit"], origin=self.url, max_msg_size=0
        ) as socket:
            await socket.send_bytes(request.SerializeToString())
            async for frame in socket:
                message = ForwardMsg.FromString(frame.data)
                element = message.delta.new_element
                require(not message.HasField("page_not_found"), f"there is no page /{slug}")
                require(not element.HasField("exception"), element.exception.message)
                elements.append(element)
                if message.HasField("script_finished"):
                    finished.set_result(elements)
        raise VisitError("the server closed the connection")


def _query(link: Mapping[str, str]) -> str:
    return urlencode(sorted({**link, "build": build()}.items()))


@asynccontextmanager
async def open_tab(url: str) -> AsyncIterator[Tab]:
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=CONNECTIONS + 1),  # one is the WebSocket
        headers=CHROMIUM,
        timeout=aiohttp.ClientTimeout(sock_read=PATIENCE_SECONDS),
        auto_decompress=False,
    ) as session:
        tab = Tab(session, url)
        try:
            yield tab
        finally:
            await tab.leave()
        if tab.failure:
            raise tab.failure
