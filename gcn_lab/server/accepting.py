"""On Windows, keeps the server listening after a visitor hangs up while being accepted.

asyncio's loop there closes the listening socket at any error from an accept
(https://github.com/python/cpython/issues/93821). Its other loop holds only 512 sockets, which is
too few for a hall of phones.
"""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from collections.abc import Awaitable, Callable

PAUSE_SECONDS = 0.01  # an error that lasts, such as having no sockets left, must not spin the loop

Accepted = tuple[socket.socket, object]


def survive_failed_accepts() -> None:
    """Call it in the server's loop, before that begins to accept."""
    loop = asyncio.get_running_loop()
    if isinstance(loop, BaseProactorEventLoop):
        proactor = loop._proactor  # type: ignore[attr-defined]
        accept = proactor.accept
        proactor.accept = lambda listener: loop.create_task(_next_visitor(accept, listener))


async def _next_visitor(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:  # closed, as the server stops
                raise
            await asyncio.sleep(PAUSE_SECONDS)
