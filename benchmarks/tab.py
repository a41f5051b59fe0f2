"""A browser tab without the browser: Streamlit's WebSocket protocol, as its front end speaks it."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets import ConnectionClosed, Origin, Subprotocol
from websockets.asyncio.client import ClientConnection, connect

PATIENCE_SECONDS, MOST_WAITS = 60, 5
RECEIPT = {"progressSaved", "progressFailed"}
CACHED_RUNS = 2  # the browser forgets a large message that this many runs have not used


class VisitError(Exception):
    """Something that a visitor would have seen go wrong."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise VisitError(complaint)


def trigger(component: str, event: str, value: object) -> WidgetState:
    """What a component's `setTriggerValue` sends."""
    name = f"$$STREAMLIT_INTERNAL_KEY_{component}__events"
    return WidgetState(id=name, json_trigger_value=json.dumps([{"event": event, "value": value}]))


class Tab:
    def __init__(self, socket: ClientConnection, url: str) -> None:
        self.socket, self.url = socket, url
        self.page = self.query = ""
        self.elements: dict[tuple[int, ...], Element] = {}
        self.widgets: dict[str, WidgetState] = {}
        self.unsent: dict[str, str | None] = {}  # what goes along with the next change
        self.runs = self.received_bytes = 0
        self.polling: asyncio.Task[None] | None = None
        self._polled = ""
        self._fragments: dict[tuple[int, ...], str] = {}  # that each element belongs to
        self.fresh: set[tuple[int, ...]] = set()  # the places that the latest run drew
        self._page_hashes: dict[str, str] = {}
        self._cache: dict[str, tuple[int, ForwardMsg]] = {}
        self._finished = asyncio.Event()
        self._problems: list[str] = []
        self._last_change = 0

    async def go(self, page: str, **parameters: object) -> None:
        self.page, self.query, self.widgets = page, urlencode(parameters), {}
        await self.rerun()

    async def rerun(self, *states: WidgetState) -> None:
        """Send these widgets' values, and wait for the answer: their fragment, or else the page."""
        self.widgets |= {s.id: s for s in states if "trigger" not in str(s.WhichOneof("value"))}
        self._finished.clear()
        await self._send(states, self._fragment_of(states[-1].id) if states else "")
        await self.until_redrawn()

    async def until_redrawn(self) -> None:
        for _wait in range(MOST_WAITS):  # a page that shows a long run's progress is not stuck
            runs = self.runs
            with suppress(TimeoutError):
                await asyncio.wait_for(self._finished.wait(), PATIENCE_SECONDS)
            if self._finished.is_set() or self.runs == runs:
                break
        if not self._finished.is_set():
            self._problems.append("no answer in time")
        self._finished.clear()
        problems, self._problems = self._problems, []
        require(not problems, "; ".join(problems))

    async def commit(self, values: Mapping[str, str | None]) -> None:
        """What `commit` in assets/stage/state.js does, and then link.js."""
        self._last_change += 1
        values, self.unsent = {**self.unsent, **values}, {}
        change = {"page": self.link()["page"], "number": self._last_change, "values": values}
        relays = [c for c in self.all("bidi_component") if c.id.endswith("-relay")]
        whole = values.keys() - RECEIPT - set(self.link()["inParts"])
        way = relays[0] if whole and relays else self._link_component()
        await self.rerun(trigger(way.id, "change", change))
        require(self.link()["applied"] == self._last_change, f"{values} was not applied")

    async def scroll_down(self) -> None:
        """What assets/stage/approach.js does on the way."""
        for waiting in [c.id for c in self.all("bidi_component") if "-approach-" in c.id]:
            await self.rerun(trigger(waiting, "near", value=True))

    def link(self) -> dict[str, Any]:
        """What the server last told the page: `ServerState` in assets/stage/state.js."""
        return dict(json.loads(self._link_component().bytes))

    def stages(self) -> list[bytes]:
        return self.sent_to("stage")

    def sent_to(self, module: str) -> list[bytes]:
        components = self.all("bidi_component")
        return [c.bytes for c in components if c.component_name == f"gcn_lab_{module}"]

    def all(self, kind: str) -> Iterator[Any]:
        return (getattr(e, kind) for _path, e in sorted(self.elements.items()) if e.HasField(kind))  # type: ignore[arg-type]

    def _link_component(self) -> Any:
        found = next((c for c in self.all("bidi_component") if c.id.endswith("-link")), None)
        require(found, "the page has no link component")
        return found

    def _fragment_of(self, widget: str) -> str:
        for path, element in self.elements.items():
            own = getattr(getattr(element, element.WhichOneof("type") or ""), "id", "")
            if own and own in widget:
                return self._fragments[path]
        raise VisitError(f"the page has no widget {widget}")

    async def _send(self, states: tuple[WidgetState, ...] = (), fragment: str = "") -> None:
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.context_info.locale = self.query, "en-US"
        state.context_info.url = f"{self.url}/{self.page}"
        if self.page in self._page_hashes:
            state.page_script_hash = self._page_hashes[self.page]
        else:
            state.page_name = self.page
        state.widget_states.widgets.extend((self.widgets | {s.id: s for s in states}).values())
        state.cached_message_hashes.extend(self._cache)
        state.fragment_id, state.is_auto_rerun = fragment, bool(fragment) and not states
        await self.socket.send(message.SerializeToString())

    async def _poll(self, fragment: str, seconds: float) -> None:
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(seconds)
                await self._send(fragment=fragment)

    def stop_polling(self) -> None:
        if self.polling:
            self.polling.cancel()
        self.polling = None

    async def listen(self) -> None:
        with suppress(ConnectionClosed):
            async for data in self.socket:
                assert isinstance(data, bytes)
                self.received_bytes += len(data)
                self._hear(ForwardMsg.FromString(data))
        self._problems.append("the server closed the connection")
        self._finished.set()

    def _hear(self, message: ForwardMsg) -> None:
        path, fragments = (
            tuple(message.metadata.delta_path),
            list(message.metadata.run.fragment_ids),
        )
        if message.ref_hash:
            message = self._cache[message.ref_hash][1]
        if message.metadata.cacheable:
            self._cache[message.hash] = (self.runs, message)
        match message.WhichOneof("type"):
            case "delta" if message.delta.HasField("new_element"):
                element = self.elements[path] = message.delta.new_element
                self._fragments[path] = message.delta.fragment_id
                self.fresh.add(path)
                if element.HasField("exception"):
                    self._problems.append(f"{element.exception.type}: {element.exception.message}")
            case "new_session":
                self.fresh = set()
                if not fragments:
                    self.elements = {}
                    self.stop_polling()
            case "navigation":
                pages = message.navigation.app_pages
                self._page_hashes = {page.url_pathname: page.page_script_hash for page in pages}
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "page_not_found":
                self._problems.append(f"there is no page called {self.page}")
            case "auto_rerun":
                self.stop_polling()
                asked = message.auto_rerun
                self._polled = asked.fragment_id
                self.polling = asyncio.create_task(self._poll(asked.fragment_id, asked.interval))
            case "script_finished":
                self._finish(message.script_finished, fragments)

    def _finish(self, status: int, fragments: list[str]) -> None:
        if status == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            return
        self.runs += 1
        self._cache = {k: v for k, v in self._cache.items() if self.runs - v[0] <= CACHED_RUNS}
        if status == ForwardMsg.FINISHED_WITH_COMPILE_ERROR:
            self._problems.append("the script does not compile")
        for path in self.elements.keys() - self.fresh:
            if self._fragments[path] in fragments:
                del self.elements[path]
        if fragments != [self._polled]:
            self._finished.set()


@asynccontextmanager
async def open_tab(url: str) -> AsyncIterator[Tab]:
    async with connect(
        f"ws{url.removeprefix('http')}/_stcore/stream",
        origin=Origin(url),
        subprotocols=[Subprotocol("streamlit")],
        proxy=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
    ) as socket:
        tab = Tab(socket, url)
        listening = asyncio.create_task(tab.listen())
        try:
            yield tab
        finally:
            tab.stop_polling()
            listening.cancel()
