"""The rooms' routes. Only the phones' page is public."""

from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from gcn_core.errors import GraphError
from gcn_lab.present.lecture import refuse_if_large
from gcn_lab.present.library import OWN, own_text
from gcn_lab.rooms import channel
from gcn_lab.rooms.hub import Hub
from gcn_lab.rooms.phone import SLUG, phone_page
from gcn_lab.rooms.screens import editions_of
from gcn_lab.rooms.tallies import tally_rows
from gcn_lab.shell.outdated import refuse_other_build
from gcn_lab.shell.served import language_of
from gcn_lab.state.language import current_language
from gcn_lab.views.page import posted
from gcn_lab.views.payload import encode

UNKEPT = {"Cache-Control": "no-store"}


def _language(request: Request) -> str:
    return language_of(request.query_params.get("lang", ""), request.cookies, request.headers)


async def _posted(request: Request) -> bytes:
    current_language.set(_language(request))
    refuse_other_build(request)
    body = b""
    async for chunk in request.stream():
        body += chunk
        refuse_if_large(len(body))
    return body


async def _page(request: Request) -> Response:
    return HTMLResponse(phone_page(_language(request)), headers={"Cache-Control": "no-cache"})


async def _open(hub: Hub, request: Request) -> Response:
    """The body is the teacher's own file, if the lecture is theirs."""
    name, body = request.query_params.get("lecture", ""), await _posted(request)
    if not hub.openings.take():
        raise GraphError("Too many rooms are being opened on this server. Wait a minute.")
    text = await run_in_threadpool(own_text, body) if name == OWN else ""
    await run_in_threadpool(editions_of, name, text)
    code, key = await hub.in_store(lambda store: store.open(name, text))
    return Response(encode({"code": code, "key": key}), headers=UNKEPT)


async def _tallies(hub: Hub, request: Request) -> Response:
    code, key = posted(await _posted(request), tuple[str, str])
    if not hub.visits.take():
        raise GraphError("Too many downloads at once. Wait a moment.")
    await hub.in_store(lambda store: store.check_key(code, key, even_ended=True))
    lecture = (await hub.editions(code))[current_language.get()]
    tallies = await hub.in_store(lambda store: store.tallies(code))
    return Response(encode({"rows": list(tally_rows(lecture, tallies))}), headers=UNKEPT)


def room_routes(hub: Hub, base: str = "") -> list[BaseRoute]:
    """They go before the lab's other routes, whose patterns match them too."""
    return [
        Route(f"{base}/{SLUG}", _page),
        Route(f"{base}/action/room/open", partial(_open, hub), methods=["POST"]),
        Route(f"{base}/action/room/tallies", partial(_tallies, hub), methods=["POST"]),
        WebSocketRoute(f"{base}/room/live", partial(channel.serve, hub)),
    ]
