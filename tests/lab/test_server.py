import gzip
import re
from http.client import HTTPConnection

import pytest

from gcn_lab.shell.files import build_folder
from tests.support.servers import CHECKOUT, LOOPBACK, script_server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    with script_server(CHECKOUT / "app.py", "--server.baseUrlPath=gcn", cwd=elsewhere) as server:

        def request(path, **headers):
            connection = HTTPConnection(LOOPBACK, server.port)
            connection.request("GET", path, headers=headers)
            return connection.getresponse()

        request.origin = server.url
        yield request


def test_the_bundle_is_served_under_the_base_path(get):
    response = get(f"/gcn/{build_folder()}/page.js")
    assert (response.status, response.headers.get_content_type()) == (200, "text/javascript")
    assert build_folder() in get("/gcn/playground").read().decode()


def test_only_our_own_pages_may_make_requests(get):
    assert get("/gcn/_stcore/health", Origin=get.origin).status == 200
    assert get("/gcn/_stcore/health", Origin="http://127.0.0.1:1").status == 403


@pytest.mark.parametrize("whose", ["ours", "streamlit's"])
def test_scripts_are_compressed_only_for_a_browser_that_asks(get, whose):
    if whose == "ours":
        path = f"/gcn/{build_folder()}/page.js"
    else:
        front_page = get("/gcn/").read().decode()
        path = "/gcn/" + re.search(r"static/js/index\.[\w-]+\.js", front_page)[0]
    plain, packed = get(path), get(path, **{"Accept-Encoding": "gzip, br"})
    assert [r.headers["Content-Encoding"] for r in (plain, packed)] == [None, "gzip"]
    assert packed.headers.get_content_type() == "text/javascript"
    assert "immutable" in packed.headers["Cache-Control"]
    assert gzip.decompress(packed.read()) == plain.read()
