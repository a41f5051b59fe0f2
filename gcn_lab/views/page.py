"""A page as the server sees it: settings, and plain functions of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from gcn_core.errors import GraphError
from gcn_lab.runs.own_graph import OwnGraph
from gcn_lab.state.common import COMMON
from gcn_lab.state.kinds import Choice, Node, NodePairs, Setting, Settings, Spec, Values, as_link

T = TypeVar("T")
# For what cannot be cached: a download, or a request with a body. Text and bytes go as they are.
Action = Callable[[Settings, bytes], Spec | str | bytes]


@dataclass(frozen=True)
class Figure:
    """The same values of `reads` and `slides` must always give the same stage."""

    build: Callable[[Settings], Spec]
    title: str = ""  # one that has a title can stand alone, on a slide or in a course page
    reads: tuple[Setting[Any], ...] = ()
    slides: tuple[Setting[Any], ...] = ()  # read too, but its usual values all come as frames
    # Of `reads`, those that matter only while another setting has a certain value.
    only_if: Mapping[Setting[Any], tuple[Choice, str]] = field(default_factory=dict)
    off_slide: tuple[int, ...] = ()  # rows, from 1, for which a slide has no room
    needs_controls: bool = False  # a slide shows the others' controls only on request

    def described(self) -> Spec:
        return {
            "reads": [setting.name for setting in self.reads],
            "slides": [setting.name for setting in self.slides],
            "onlyIf": {s.name: (other.name, text) for s, (other, text) in self.only_if.items()},
        }


def still(build: Callable[[], Spec], title: str = "") -> Figure:
    """A figure that reads no setting."""
    return Figure(lambda _settings: build(), title)


@dataclass(frozen=True, eq=False)
class Page:
    slug: str
    title: str
    # Links rely on the figures' names. A link to the page stands for the first.
    figures: Mapping[str, Figure] = field(default_factory=dict)
    settings: tuple[Setting[Any], ...] = ()  # beside the common ones
    overrides: Values = field(default_factory=dict)  # of the declared defaults
    actions: Mapping[str, Action] = field(default_factory=dict)
    quoted: Callable[[], Mapping[str, object]] = dict  # the numbers in its text
    common: tuple[Setting[Any], ...] = COMMON
    varies_by: Choice | None = None  # a setting that chooses among the parts of its outline
    fresh: Mapping[str, str] = field(default_factory=dict)  # what a visit with no link starts from
    fresh_unless: tuple[
        Setting[Any], ...
    ] = ()  # if given, so does any link that sets none of these
    exported: str = ""  # the figure that the downloads follow, if not the first
    thumbnail: Callable[[], str] = str  # a lesson's small picture, from views/thumbnails.py
    steps: tuple[str, ...] = ()  # the steps of the network that a lesson is about
    needs_server: bool = False  # the static site leaves it out
    starter: Callable[[], OwnGraph] | None = None  # for a student who has no graph yet

    @cached_property
    def defaults(self) -> Values:
        return {**{s: s.default for s in (*self.common, *self.settings)}, **self.overrides}

    def defaults_for(self, figure: Figure) -> Values:
        """A figure may also read a setting that is in no link to the page."""
        return {**{s: s.default for s in figure.reads}, **self.defaults}

    @cached_property
    def described(self) -> Spec:
        """`Source` in assets/web/types.d.ts."""
        return {
            "page": self.slug,
            "defaults": as_link(self.defaults),
            "exported": self.exported or next(iter(self.figures), ""),
            "fresh": self.fresh,
            "freshUnless": [setting.name for setting in self.fresh_unless],
            "nodes": [s.name for s in self.defaults if isinstance(s, Node | NodePairs)],
            "figures": {name: figure.described() for name, figure in self.figures.items()},
        }


def posted(body: bytes, shape: type[T]) -> T:
    """An action's JSON body, checked against `shape`."""
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise unreadable(error) from error


def unreadable(cause: Exception) -> GraphError:
    return GraphError(
        "What the browser sent cannot be read ({cause}). Reload the page.", cause=cause
    )
