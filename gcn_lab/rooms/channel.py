"""One browser's WebSocket to a room, from its greeting to its last vote."""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from gcn_core.errors import GraphError
from gcn_lab.present.lecture import Lecture
from gcn_lab.rooms import limits
from gcn_lab.rooms.hub import Hub, Listener
from gcn_lab.rooms.messages import (
    End,
    Join,
    Late,
    Lead,
    Message,
    Poll,
    TryLater,
    Turn,
    TurnedAway,
    Vote,
    read_message,
    unexpected,
)
from gcn_lab.rooms.screens import count_options
from gcn_lab.rooms.store import Store, only_the_lecturer
from gcn_lab.shell.files import build
from gcn_lab.state.language import current_language, explained, language_for

# Starlette raises the second for a line that it already knows to be dead.
HUNG_UP = (WebSocketDisconnect, RuntimeError)
OTHER_BUILD = 4410  # the code with which the line to an outdated page is closed


async def serve(hub: Hub, socket: WebSocket) -> None:
    await socket.accept()
    if socket.query_params.get("build", build()) != build():
        await socket.close(OTHER_BUILD)
        return
    hub.connections += 1
    try:
        await _attend(hub, socket)
    except (WebSocketDisconnect, TimeoutError):
        pass
    except GraphError as refusal:
        await _refuse(socket, refusal)
    finally:
        hub.connections -= 1
    with suppress(*HUNG_UP):
        await socket.close()


async def _refuse(socket: WebSocket, refusal: GraphError) -> None:
    is_final = isinstance(refusal, TurnedAway)
    with suppress(*HUNG_UP):
        await socket.send_json({"refused": explained(refusal), "final": is_final})


async def _receive(socket: WebSocket) -> Message:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return read_message(frame.get("text") or "")


async def _attend(hub: Hub, socket: WebSocket) -> None:
    async with asyncio.timeout(limits.GREETING_SECONDS):
        greeting = await _receive(socket)
    if not isinstance(greeting, Join | Lead):
        raise unexpected()
    current_language.set(language := language_for(greeting.language))
    listener = Listener(language, await _admit(hub, greeting))
    async with hub.attending(greeting.code, listener) as editions:
        hearing = _hear(hub, socket, greeting.code, listener.voter, editions[language])
        tasks = [asyncio.create_task(job) for job in (hearing, _speak(socket, listener))]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()


async def _admit(hub: Hub, greeting: Join | Lead) -> str | None:
    """Gives a phone's voter. A crowd of phones cannot keep their lecturer out."""
    if isinstance(greeting, Lead):
        if not hub.visits.take():
            raise _too_fast()
        await hub.in_store(lambda store: store.check_key(greeting.code, greeting.secret))
        return None
    if hub.connections > limits.MOST_CONNECTIONS:
        raise TryLater(
            "This server has its limit of {most} phones. Trying again…",
            most=limits.MOST_CONNECTIONS,
        )
    if not hub.joins.take():
        raise TryLater("Too many phones are joining at once. Trying again…")
    return await hub.in_store(lambda store: store.admit(greeting.code, greeting.secret))


def _too_fast() -> TryLater:
    return TryLater("That is too many changes at once. Trying again…")


async def _speak(socket: WebSocket, listener: Listener) -> None:
    async for text in listener.news():
        try:
            await socket.send_text(text)
        except HUNG_UP:
            return  # what it sent before it left is still to be read


async def _hear(
    hub: Hub, socket: WebSocket, code: str, voter: str | None, lecture: Lecture
) -> None:
    allowance = limits.Allowance(limits.FROM_A_PHONE if voter else limits.FROM_A_LECTURER)
    while True:
        message = await _receive(socket)
        if not allowance.take():
            raise _too_fast()
        if not voter:
            await hub.in_store(partial(_lead, code, lecture, message))
            hub.hurry()
        elif late := await hub.in_store(partial(_vote, code, voter, lecture, message)):
            with suppress(*HUNG_UP):
                await socket.send_json({"late": msgspec.to_builtins(late)})


def _vote(code: str, voter: str, lecture: Lecture, message: Message, store: Store) -> Late | None:
    if not isinstance(message, Vote):
        raise only_the_lecturer()
    if message.option >= count_options(lecture, message.step):
        raise unexpected()
    return store.vote(code, voter, message)


def _lead(code: str, lecture: Lecture, message: Message, store: Store) -> None:
    match message:
        case Turn(step) if step <= len(lecture.steps):
            store.turn(code, message)
        case Poll(step) if count_options(lecture, step):
            store.poll(code, message)
        case End():
            store.end(code)
        case _:
            raise unexpected()
