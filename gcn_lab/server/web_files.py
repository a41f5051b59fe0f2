"""Scripts and styles, compressed once and served from memory.

Streamlit sends its own uncompressed, and would compress ours afresh for every visitor.
"""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gcn_lab.shell.files import (
    STREAMLIT_FILES,
    VENDOR_FILES,
    WEB_FILES,
    build,
    vendor_folder,
    web_folder,
)

FOREVER = "max-age=31536000, immutable"
# Windows takes media types from its registry, which often calls .js plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def base_path() -> str:
    """Such as /gcn, or nothing."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def packed_response(packed: bytes, asked: Headers, media_type: str, caching: str) -> Response:
    """From gzipped bytes, which are unpacked for the rare client that needs it."""
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in asked.get("accept-encoding", ""):
        return Response(gzip.decompress(packed), 200, headers, media_type)
    return Response(packed, 200, headers | {"Content-Encoding": "gzip"}, media_type)


@cache
def _files_by_address() -> dict[str, Path]:
    """Each of these addresses has a digest in it, so its file never changes."""
    folders = {
        "static": STREAMLIT_FILES / "static",
        web_folder(): WEB_FILES,
        vendor_folder(): VENDOR_FILES,
    }
    return {
        f"{base_path()}/{prefix}/{path.relative_to(folder).as_posix()}": path
        for prefix, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in MEDIA_TYPES
    } | {f"{base_path()}/lab/{build()}/plotly.js": PLOTLY}


@cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


def compress_ahead() -> None:
    """Streamlit's main script is the one that everybody needs, and most of a first visit."""
    for path in _files_by_address().values():
        if path.name.startswith("index.") or path == PLOTLY:
            _packed(path)


class WebFiles:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = _files_by_address().get(scope["path"]) if scope.get("method") == "GET" else None
        if path is None:
            await self.app(scope, receive, send)
            return
        packed, kind = await run_in_threadpool(_packed, path), MEDIA_TYPES[path.suffix]
        response = packed_response(packed, Headers(scope=scope), kind, f"public, {FOREVER}")
        await response(scope, receive, send)
