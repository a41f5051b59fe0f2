"""Whom the server refuses: pages of other sites, which a visitor's browser would let act here."""

import logging
from urllib.parse import urljoin, urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gcn_lab.state.hosting import PUBLIC_URL, public_url

CURE = (
    "If that is the lab's own address, behind a proxy, "
    f"give the address of its home page in --public-url or {PUBLIC_URL}."
)


class SameOriginOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.has_warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        if origin is None or _streamlit_knows(origin, headers):
            await self.app(scope, receive, send)
        elif _is_ours_behind_a_proxy(origin, headers):
            # Streamlit would judge it again, by looking up the machine's public address.
            del MutableHeaders(scope=scope)["origin"]
            await self.app(scope, receive, send)
        else:
            await self._refusal(origin, scope)(scope, receive, send)

    def _refusal(self, origin: str, scope: Scope) -> ASGIApp:
        reason = f"The lab refused a request from {origin[:200]!r}, which is another site. {CURE}"
        if not self.has_warned:
            self.has_warned = True
            logging.getLogger(__name__).warning("%s Later refusals are not logged.", reason)
        return WebSocketClose() if scope["type"] == "websocket" else PlainTextResponse(reason, 403)


def _streamlit_knows(origin: str, headers: Headers) -> bool:
    listed = st.get_option("server.corsAllowedOrigins")
    return origin in listed or _is_at(origin, headers.get("host"))


def _is_ours_behind_a_proxy(origin: str, headers: Headers) -> bool:
    """No page can forge these headers.

    Only the browser writes Sec-Fetch-Site. A page cannot add a header to a WebSocket, and to add
    one to another site's request it must ask first, which is refused here.
    """
    first_host = headers.get("x-forwarded-host", "").partition(",")[0].strip()
    return (
        headers.get("sec-fetch-site") == "same-origin"
        or _is_at(origin, first_host)
        or _is_at(origin, f"localhost:{st.get_option('server.port')}")  # as Codespaces rewrites it
        or origin == _public_origin()
    )


def _public_origin() -> str | None:
    url = public_url()
    return url and urljoin(url, "/").removesuffix("/")


def _is_at(origin: str, host: str | None) -> bool:
    try:
        return bool(host) and urlsplit(origin).netloc == host
    except ValueError:
        return False
