"""Which origins a running lab answers. Every request goes to that lab, on loopback."""

import os
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin

import pytest

from tests.lab.test_cli import SPIED_ON
from tests.support.servers import LOOPBACK, lab_server

pytestmark = pytest.mark.slow

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
OURS, FOREIGN = "https://lab.example", "https://other.example"


@pytest.fixture(scope="module")
def lab():
    options = ("--base-path", "gcn", "--public-url", "https://public.example/gcn/")
    listed = os.environ | {"STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS": "https://listed.example"}
    with lab_server((sys.executable, "-c", SPIED_ON), options=options, env=listed) as server:
        yield server


def reply(lab, path, headers):
    with closing(HTTPConnection(LOOPBACK, lab.port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


def statuses(lab, headers):
    """Of a page, Streamlit's socket and a room's."""
    sockets = [
        reply(lab, f"/gcn/{to}", headers | UPGRADE) for to in ("_stcore/stream", "room/live")
    ]
    return [one.status for one in (reply(lab, "/gcn/", headers), *sockets)]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": OURS, "Host": "lab.example"},
        {"Origin": OURS, "X-Forwarded-Host": "lab.example"},
        {"Origin": OURS, "X-Forwarded-Host": "lab.example, inner.example"},
        {"Origin": OURS, "Sec-Fetch-Site": "same-origin"},
        {"Origin": "http://localhost:{port}", "Host": "lab.example"},
        {"Origin": "https://public.example"},
        {"Origin": "https://listed.example"},
    ],
)
def test_the_labs_own_pages_are_answered_without_a_look_up(lab, headers):
    filled = {name: value.format(port=lab.port) for name, value in headers.items()}
    assert statuses(lab, filled) == [200, 101, 101]
    assert "looked up" not in lab.log()


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": FOREIGN},
        {"Origin": FOREIGN, "X-Forwarded-Host": "lab.example"},
        {"Origin": FOREIGN, "Sec-Fetch-Site": "same-site"},
        {"Origin": "https://lab.example:8443", "Host": "lab.example"},
        {"Origin": "http://public.example"},
        {"Origin": "https://public.example.other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Origin": "http://["},
    ],
)
def test_other_sites_are_refused_and_only_the_first_is_logged_with_its_cure(lab, headers):
    assert statuses(lab, {"Origin": FOREIGN}) == statuses(lab, headers) == [403, 403, 403]
    (line,) = (line for line in lab.log().splitlines() if "refused" in line)
    assert FOREIGN in line
    assert "--public-url" in line
    assert "looked up" not in lab.log()


@pytest.mark.parametrize(
    ("asked", "meant"),
    [("/gcn?lang=en", "/gcn/?lang=en"), ("/gcn/playground/", "/gcn/playground")],
)
def test_a_redirect_stays_at_the_public_address(lab, asked, meant):
    location = reply(lab, asked, {}).headers["Location"]
    assert urljoin(f"{OURS}/outer{asked}", location) == f"{OURS}/outer{meant}"
