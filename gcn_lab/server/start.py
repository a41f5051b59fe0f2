"""How the web server starts."""

import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
import torch
from starlette.middleware import Middleware

from gcn_core.errors import GraphError
from gcn_core.examples.gallery import GALLERY, gallery_example
from gcn_lab.own.store import forget_idle
from gcn_lab.rooms.hub import Hub
from gcn_lab.rooms.limits import allow_connections
from gcn_lab.rooms.routes import room_routes
from gcn_lab.server.accepting import survive_failed_accepts
from gcn_lab.server.greeting import greet
from gcn_lab.server.memory import tune_memory
from gcn_lab.server.origins import SameOriginOnly
from gcn_lab.server.routes import refusal, routes
from gcn_lab.server.warm_up import MakeWay, warm_up
from gcn_lab.server.web_files import WebFiles, base_path
from gcn_lab.state.hosting import PUBLIC_URL, public_url

SWEEP_SECONDS = 60
ROOMS = Hub()


def options() -> dict[str, Any]:
    """For `st.App`."""
    try:
        public_url()
    except ValueError as error:
        sys.exit(f"{PUBLIC_URL}: {error}")
    return {
        "routes": [*room_routes(ROOMS, base_path()), *routes()],
        "middleware": [Middleware(SameOriginOnly), Middleware(MakeWay), Middleware(WebFiles)],
        "exception_handlers": {GraphError: refusal},
        "lifespan": lifespan,
    }


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # Visitors already run in parallel; torch's own threads would only compete with them.
    torch.set_num_threads(1)
    for name in GALLERY:
        gallery_example(name)
    tune_memory()
    allow_connections()
    survive_failed_accepts()
    greet()
    stopping = threading.Event()
    warming = threading.Thread(target=_in_the_background, args=(stopping,), name="warm-up")
    warming.start()
    try:
        yield
    finally:
        stopping.set()
        warming.join()


def _in_the_background(stopping: threading.Event) -> None:
    warm_up(stopping)
    while not stopping.wait(SWEEP_SECONDS):
        forget_idle()
        ROOMS.forget_expired()
