"""asyncio's own accept loop for Windows, over a stand-in for the system calls beneath it."""

import asyncio
import socket
import time
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from gcn_lab.server import start
from tests.support.servers import LOOPBACK


class Proactor:
    """Each accept has the next of `outcomes`: an error, or a visitor. Then nobody else comes."""

    def __init__(self, outcomes):
        self.outcomes, self.exhausted = outcomes, asyncio.Event()

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, _listener):
        self.last = self.loop.create_future()
        if not self.outcomes:
            self.exhausted.set()
        elif isinstance(outcome := self.outcomes.pop(0), OSError):
            self.last.set_exception(outcome)
        else:
            self.last.set_result((None, outcome))
        return self.last

    def select(self, timeout):
        time.sleep(min(timeout if timeout is not None else 1, 0.001))
        return []

    def _stop_serving(self, _listener):
        pass

    def close(self):
        pass


class Loop(BaseProactorEventLoop):
    def _make_socket_transport(self, _connection, _protocol, extra, server):
        self.served.append(extra["peername"])


def served_within(context):
    """Who is served, of two visitors between whom others hang up, and whether it still listens."""
    gone = OSError(22, "The specified network name is no longer available")
    proactor = Proactor(["first", gone, ConnectionResetError(), "second"])

    async def serve():
        loop = asyncio.get_running_loop()
        loop.served = []
        loop.set_exception_handler(lambda *_: proactor.exhausted.set())
        async with context:
            listener = socket.create_server((LOOPBACK, 0))
            server = await loop.create_server(asyncio.Protocol, sock=listener)
            await proactor.exhausted.wait()
            listening = listener.fileno() != -1
            server.close()
            await asyncio.sleep(0)
        assert proactor.last.done()  # stopping leaves no accept waiting
        return loop.served, listening

    def run():
        with asyncio.Runner(loop_factory=lambda: Loop(proactor)) as runner:
            return runner.run(serve())

    with ThreadPoolExecutor(1) as thread:  # Playwright's loop may be running in this one
        return thread.submit(run).result()


def test_the_lab_goes_on_listening_after_failed_accepts(monkeypatch):
    for unrelated in ("warm_up", "tune_memory", "allow_connections", "greet"):
        monkeypatch.setattr(start, unrelated, lambda *_: None)
    if served_within(nullcontext()) != (["first"], False):
        pytest.skip("this Python survives a failed accept by itself")
    assert served_within(start.lifespan(None)) == (["first", "second"], True)
