"""A lecturer starts the lab before the class does, so benchmarks wait for its warm-up to end."""

from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from tests.support.servers import Server, lab_server

# In a page: Streamlit, which starts late, has connected, or this page has none to wait for.
HAS_STARTED = """() => document.documentElement.hasAttribute("data-turning")
    || !JSON.parse(document.getElementById("page-data")?.textContent ?? "{}").streamlit"""


@contextmanager
def warm_server() -> Iterator[Server]:
    with lab_server() as server:
        wait_until_warm(server)
        yield server


def wait_until_warm(server: Server) -> None:
    process = psutil.Process(server.pid)
    for _second in range(120):
        if process.cpu_percent(interval=1) < 5:
            break
