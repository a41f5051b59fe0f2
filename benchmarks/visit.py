"""One page in a simulated tab: figure.js, ahead.js, and the tools that ask for anything."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from benchmarks.tab import Control, Link, Payload, Tab, require

QUIET_SECONDS, RETRY_SECONDS = 0.05, (1.5, 4, 10)
QUICKEST_POLL, SLOWEST_POLL = 0.4, 3
RECIPE = {"data", "model", "layers", "norm", "p", "width", "epochs", "seed"}
READS_NOTHING: dict[str, Any] = {"reads": [], "slides": [], "onlyIf": {}}
QUESTION_SEEDS = 2**31

Changes = Mapping[str, str | None]


@dataclass(eq=False)
class Figure:
    name: str
    inputs: dict[str, Any]
    wish: Link | None = None
    is_stale: bool = True
    payload: Payload | None = None
    loading: asyncio.Task[None] | None = None
    tool: asyncio.Future[Any] | None = None


@dataclass
class Place:
    """Where a question stands. The tab remembers it from page to page."""

    turn: int = 0
    kind: str = ""
    seed: int = 0
    question: dict[str, Any] = field(default_factory=dict)
    picked: list[str] = field(default_factory=list)
    checked: list[str] | None = None


class Visit:
    def __init__(self, tab: Tab, question_seed: int, places: dict[str, Place]) -> None:
        self.tab, self.question_seed, self.places = tab, question_seed, places
        self.figures: list[Figure] = []
        self.near: list[Figure] = []
        self.kinds: dict[str, list[str]] = {}  # of each place on this page
        self.ticket = ""
        self.guessing: asyncio.Task[None] | None = None
        self._pointed_at: tuple[Figure, Control] | None = None
        self._is_working = self._again = False

    async def open(self, slug: str, link: Link) -> None:
        """As from a link, which costs the server more than the menu does."""
        await self.tab.leave()
        arrival, names = await self.tab.open_page(slug, link)
        self.slug, self.link, self.source = slug, arrival["link"], arrival["source"]
        self.missing, self.language = arrival["missing"], arrival["language"]
        require((self.source["page"], self.link) == (slug, link), "another page opened")
        self.figures = [
            Figure(name, self.source["figures"].get(name, READS_NOTHING)) for name in names
        ]
        require(self.figures, "the page has no figure")
        self.near = self.figures if slug == "playground" else self.figures[:1]
        await self._follow()

    async def scroll_to(self, figure: Figure) -> None:
        """A laptop's screen, with its margins, reaches the next figure too."""
        self.near = self.figures[self.figures.index(figure) :][:2]
        await self._follow()

    def point_at(self, figure: Figure, control: Control) -> None:
        self._pointed_at = figure, control
        self._while_idle()

    async def commit(self, changes: Changes) -> None:
        self.link = self._changed(changes)
        trainer = next((f for f in self.figures if _tool_of(f).get("kind") == "trainer"), None)
        if trainer and RECIPE & changes.keys():
            trainer.tool = self.tab.start(self.look())
        await self._follow()

    def value(self, figure: Figure, name: str) -> str:
        settled = figure.payload.stage.settled if figure.payload else {}
        return str(settled.get(name) or self.link.get(name, self.source["defaults"][name]))

    def choices(self, figure: Figure, control: Control) -> list[Changes]:
        """What using the control can change, but for the student's own graph."""
        assert figure.payload
        if control.kind == "set":
            return [dict(control.values)]  # type: ignore[arg-type]
        if control.kind not in ("slider", "menu", "segments", "switch", "next"):
            return []
        now = self.value(figure, control.name)
        options = list(control.offered or control.values)
        if control.kind == "switch":
            options = ["0", "1"]
        elif control.kind == "next":
            options = [str(int(control.low) if int(now) >= control.high else int(now) + 1)]
        barred = (now, *self.missing, *figure.payload.stage.unavailable.get(control.name, ()))
        return [
            dict.fromkeys(control.resets) | control.sets | {control.name: option}
            for option in options
            if option not in barred and (control.name == "features" or not option.startswith("own"))
        ]

    def _changed(self, changes: Changes) -> Link:
        graph = self.link.get("graph", self.source["defaults"].get("graph"))
        dropped = self.source["nodes"] if changes.get("graph", graph) != graph else []
        link = self.link | dict.fromkeys(dropped) | {**changes}
        return {name: text for name, text in link.items() if text is not None}

    def _read_of(self, figure: Figure, link: Link, names: list[str]) -> Link:
        defaults = self.source["defaults"]

        def matters(name: str) -> bool:
            other, text = figure.inputs["onlyIf"].get(name, (None, None))
            is_default = link[name] == defaults.get(name) and name != "features"
            return not is_default and (not other or link.get(other, defaults[other]) == text)

        return {name: link[name] for name in names if name in link and matters(name)}

    async def _payload_for(self, figure: Figure, link: Link, *, ahead: bool) -> Payload | None:
        asked = self._read_of(figure, link, figure.inputs["reads"]) | {"lang": self.language}
        if not (payload := await self.tab.figure(figure.name, asked, ahead=ahead)):
            return None
        unusual = [n for n in figure.inputs["slides"] if link.get(n) not in payload.axes.get(n, ())]
        if more := self._read_of(figure, link, unusual):
            return await self.tab.figure(figure.name, asked | more, ahead=ahead)
        return payload

    async def _follow(self) -> None:
        """Returns once all that is near the screen is drawn."""
        for figure in self.figures:
            wish = self._read_of(
                figure, self.link, figure.inputs["reads"] + figure.inputs["slides"]
            )
            if wish != figure.wish:
                figure.wish, figure.is_stale = wish, True
                if figure.loading:
                    figure.loading.cancel()
        await asyncio.gather(*(self._load(f, ahead=False) for f in self.near if f.is_stale))
        self._while_idle()
        await asyncio.gather(*(figure.tool for figure in self.near if figure.tool))

    def _load(self, figure: Figure, *, ahead: bool) -> asyncio.Task[None]:
        async def load() -> None:
            if not (payload := await self._payload_for(figure, self.link, ahead=ahead)):
                return
            old_tool, figure.payload, figure.is_stale = _tool_of(figure), payload, False
            if (tool := _tool_of(figure)) != old_tool:
                figure.tool = self.tab.start(self._start_tool(tool))

        if figure.loading:
            figure.loading.cancel()
        figure.loading = self.tab.start(load())
        return figure.loading

    def _while_idle(self) -> None:
        self._again = self._is_working
        if not self._is_working:
            if self.guessing:
                self.guessing.cancel()
            self.guessing = self.tab.start(self._guess())

    async def _guess(self) -> None:
        for pause in (QUIET_SECONDS, *RETRY_SECONDS):
            await asyncio.sleep(pause)
            self._is_working = True
            for figure in self.figures:
                if figure.is_stale and not self._is_awaited():
                    await asyncio.wait([self._load(figure, ahead=True)])
                    if figure.is_stale:
                        break
            is_behind = any(figure.is_stale for figure in self.figures)
            done = self._is_awaited() or (not is_behind and await self._fetch_next_states())
            self._is_working = False
            if self._again:
                self._again, self.guessing = False, self.tab.start(self._guess())
                return
            if done:
                return

    def _is_awaited(self) -> bool:
        return any(figure.is_stale for figure in self.near)

    async def _fetch_next_states(self) -> bool:
        offered = [f for f in self.near if f.payload and _has_controls(f.payload)]
        if not offered:
            return True
        in_use, pointed_at = self._pointed_at or (None, None)
        figure = in_use if in_use and in_use in offered else offered[0]
        assert figure.payload
        wish, controls = figure.wish, figure.payload.stage.controls
        for control in sorted(controls, key=lambda control: control != pointed_at):
            for changes in self.choices(figure, control) if control.kind != "menu" else ():
                if figure.wish != wish:
                    return True
                if not await self._payload_for(figure, self._changed(changes), ahead=True):
                    return False
        return True

    async def _start_tool(self, tool: dict[str, Any]) -> None:
        if tool.get("kind") == "trainer":
            await self.look()
        elif tool.get("kind") == "practice":
            lessons = tool["lessons"]  # as for a student who has read them all
            self.kinds[tool["place"]] = lessons[self.question_seed % len(lessons)][1]
            await self.pose(tool["place"])
        elif tool.get("kind") == "closing-questions":
            self.kinds |= tool["places"]
            await asyncio.gather(*map(self.pose, tool["places"]))

    async def pose(self, name: str) -> None:
        place, kinds = self.places.setdefault(name, Place()), self.kinds[name]
        place.kind = kinds[place.turn % len(kinds)]
        place.seed = (self.question_seed + place.turn) % QUESTION_SEEDS
        named = {"kind": place.kind, "seed": str(place.seed), "lang": self.language}
        payload = await self.tab.figure("question", named)
        assert payload
        place.question = payload.stage.question
        if place.checked is not None:
            await self.check(place, place.checked)

    async def check(self, place: Place, response: list[str]) -> dict[str, Any]:
        answer = {"kind": place.kind, "seed": place.seed, "response": response, "quietly": False}
        return await self.tab.act("quiz/check", {"lang": self.language}, answer)

    async def look(self) -> dict[str, Any]:
        return dict((await self.tab.act("training/look", self.link, self.ticket)).get("run", {}))

    async def train(self) -> None:
        self.ticket = (await self.tab.act("training/train", self.link, self.ticket))["ticket"]
        require(await self.look(), "training did not start")

    async def watch_training(self) -> str:
        """The run's last state, in words."""
        took = 0.0
        while True:
            await asyncio.sleep(max(QUICKEST_POLL, min(SLOWEST_POLL, 10 * took)))
            started = perf_counter()
            run = await self.look()
            took = perf_counter() - started + 0.03 * run["wait"]
            if run["share"] is None:
                return str(run["state"])


def controls_of(payload: Payload) -> Iterator[Control]:
    stage = payload.stage
    yield from filter(None, (stage.slider, *stage.controls))
    yield from (view.control for row in stage.rows for view in row if view.control)


def _has_controls(payload: Payload) -> bool:
    return bool(payload.stage.controls or payload.stage.slider or payload.stage.presets)


def _tool_of(figure: Figure) -> dict[str, Any]:
    return (figure.payload and figure.payload.stage.tool) or {}
