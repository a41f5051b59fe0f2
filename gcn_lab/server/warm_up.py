"""The slow work that every class needs, done once while the room is still filling."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import copy_context
from functools import partial

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gcn_core.errors import GraphError
from gcn_core.examples.gallery import GALLERY
from gcn_lab.lessons.blind_spots import figures as blind_spots
from gcn_lab.lessons.reach import numbers as reach_numbers
from gcn_lab.quiz.catalogue import KINDS, question
from gcn_lab.runs.graphs import example_named
from gcn_lab.server.replies import draw
from gcn_lab.server.web_files import compress_ahead
from gcn_lab.shell.outline import FIGURES, PAGES
from gcn_lab.shell.served import article
from gcn_lab.state.common import CITATION_GRAPHS, LAST_ROUND
from gcn_lab.state.language import LANGUAGES
from gcn_lab.views.spectra import modes_of

QUIET_SECONDS = 3
SEEDS_A_KIND = 24  # enough to meet the few training runs that questions plot


class MakeWay:
    """Notes when a visitor was last sent anything. Python's threads have no priorities."""

    last_sent = -math.inf

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def noting(message: Message) -> None:
            MakeWay.last_sent = time.monotonic()
            await send(message)

        is_visitor = not scope.get("path", "/health").endswith("/health")
        await self.app(scope, receive, noting if is_visitor else send)


def warm_up(stopping: threading.Event) -> None:
    """All of it is cached where it is computed, so a visitor who comes first only waits longer."""
    for job in _jobs():
        while time.monotonic() < MakeWay.last_sent + QUIET_SECONDS and not stopping.is_set():
            stopping.wait(QUIET_SECONDS / 10)
        if stopping.is_set():
            return
        with suppress(GraphError):  # a data set that has not been downloaded
            copy_context().run(job)  # it may set the language


def _jobs() -> Iterator[Callable[[], object]]:
    yield compress_ahead
    yield from (partial(article, page, name) for name in LANGUAGES for page in PAGES.values())
    yield from (partial(question, kind, seed) for seed in range(SEEDS_A_KIND) for kind in KINDS)
    yield from (partial(draw, name, {}) for name in FIGURES)
    yield from (partial(_study_graph, name) for name in (*GALLERY, *CITATION_GRAPHS))


def _study_graph(name: str) -> None:
    example = example_named(name)
    reach_numbers.half_radii(example)
    for rounds in (0, LAST_ROUND):
        blind_spots.refined(example, (rounds,))
    for self_loops in (True, False):
        modes_of(example, self_loops=self_loops)
