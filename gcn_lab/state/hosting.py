"""The lab's addresses: its own, and the public one that a proxy or a container hides from it."""

import os
import re

PUBLIC_URL = "GCN_LAB_PUBLIC_URL"
# A server on all interfaces is reached from its own machine through loopback.
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
DEFAULT_PORTS = {"http": 80, "https": 443}
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w-]+(\.[\w-]+)*|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?"
    r"(?P<path>(/[\w.~%@+-]+)*)/?",
    re.ASCII | re.IGNORECASE,
)


def home_url(host: str, port: int, base_path: str, scheme: str = "http") -> str:
    """`base_path` is such as /gcn, or nothing."""
    origin = f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
    return f"{origin}{base_path}/" if base_path else origin


def public_url() -> str | None:
    """The home page, ending in a slash, such as https://example.org/gcn/. None if not given."""
    text = os.environ.get(PUBLIC_URL)
    return checked_url(text) if text else None


def checked_url(text: str) -> str:
    """Spelled as a browser spells it, so that it can be compared with a request's origin."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise ValueError(
            f"{text!r} is not the address of a home page. Give one such as "
            "https://example.org/gcn/, in ASCII, with no password, ? or #."
        )
    scheme = found["scheme"].lower()
    port = int(found["port"] or DEFAULT_PORTS[scheme])
    shown_port = "" if port == DEFAULT_PORTS[scheme] else f":{port}"
    return f"{scheme}://{found['host'].lower()}{shown_port}{found['path']}/"
