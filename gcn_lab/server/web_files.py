"""Scripts and styles, compressed once and served from memory.

Streamlit sends its own uncompressed, and would compress ours afresh for every visitor.
"""

import gzip
from functools import cache
from pathlib import PurePosixPath

import streamlit as st
from isal import igzip
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gcn_lab.shell.files import Files, build_folder, bundles, page_files
from gcn_lab.shell.served import STREAMLIT_FILES

FOREVER = "max-age=31536000, immutable"
# Windows takes media types from its registry, which often calls .js plain text.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def base_path() -> str:
    """Such as /gcn, or nothing."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def gzipped(reply: bytes) -> bytes:
    """Streamlit's middleware would do it with zlib, which is several times slower."""
    return igzip.compress(reply, 1, mtime=0)


def packed_response(packed: bytes, asked: Headers, media_type: str, caching: str) -> Response:
    """From gzipped bytes, which are unpacked for the rare client that needs it."""
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in asked.get("accept-encoding", ""):
        return Response(gzip.decompress(packed), 200, headers, media_type)
    return Response(packed, 200, headers | {"Content-Encoding": "gzip"}, media_type)


@cache
def _files_by_address() -> Files:
    """Each of these addresses has a digest in it, so its file never changes."""
    ours = {
        **page_files(),
        **bundles("vote", "vote/phone.js", "vote/phone.css"),
        **bundles("script-page", "streamlit/script-page.js", "streamlit/script-page.css"),
    }
    files = {f"{build_folder()}/{name}": make for name, make in ours.items()} | {
        path.relative_to(STREAMLIT_FILES).as_posix(): path.read_bytes
        for path in (STREAMLIT_FILES / "static").rglob("*")
    }
    return {
        f"{base_path()}/{name}": make
        for name, make in files.items()
        if PurePosixPath(name).suffix in MEDIA_TYPES
    }


@cache
def _packed(address: str) -> bytes:
    return gzip.compress(_files_by_address()[address](), 6)


def compress_ahead() -> None:
    """Everybody needs the lab's files, and Streamlit's main script."""
    for address in _files_by_address():
        if build_folder() in address or "/index." in address:
            _packed(address)


class WebFiles:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or (address := scope["path"]) not in _files_by_address():
            await self.app(scope, receive, send)
            return
        packed = await run_in_threadpool(_packed, address)
        kind = MEDIA_TYPES[PurePosixPath(address).suffix]
        response = packed_response(packed, Headers(scope=scope), kind, f"public, {FOREVER}")
        await response(scope, receive, send)
