"""deploy/nginx.conf in a real nginx, with two copies of the lab behind it. All are on loopback."""

import os
import shutil
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.outage import OUTAGE_ERRORS, reconnected
from tests.browser.rooms import counted, have_voted, open_room, vote
from tests.browser.stage import link_has, settled, visit
from tests.browser.test_own_graph import offer
from tests.browser.test_present import THREE_RULES, open_step
from tests.browser.test_quiz import HOPS, answer, layers_and_epochs
from tests.support.chromium import watched_page
from tests.support.servers import CHECKOUT, LOOPBACK, free_port, lab_server, running

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MAIN_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include lab.conf;
}
"""

pytestmark = pytest.mark.skipif("CI" not in os.environ and not NGINX, reason="needs nginx")


class Copy:
    def __init__(self, stack):
        self._running = stack.enter_context(ExitStack())
        self.port = None
        self.start()

    def start(self):
        copy = lab_server(options=("--base-path", "gcn"), port=self.port)
        self.server = self._running.enter_context(copy)
        self.port = self.server.port

    def stop(self):
        self._running.close()

    def connections(self):
        held = psutil.Process(self.server.pid).net_connections()
        return sum(connection.status == psutil.CONN_ESTABLISHED for connection in held)


@pytest.fixture
def copies():
    with ExitStack() as stack:
        yield {name: Copy(stack) for name in "ab"}


@pytest.fixture
def proxy(copies, tmp_path):
    """Only the ports differ from the file that is shipped."""
    port, text = free_port(), (CHECKOUT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
    for shipped, used in (
        (":8501", f":{copies['a'].port}"),
        (":8502", f":{copies['b'].port}"),
        ("listen 8080;", f"listen {LOOPBACK}:{port};"),
    ):
        assert shipped in text
        text = text.replace(shipped, used)
    (tmp_path / "lab.conf").write_text(text, encoding="utf-8")
    (tmp_path / "main.conf").write_text(MAIN_CONFIGURATION, encoding="utf-8")
    with running([NGINX, "-p", tmp_path, "-c", "main.conf"], port, cwd=tmp_path) as nginx:
        yield nginx


@pytest.fixture
def open_page(browser, proxy):
    with ExitStack() as pages:
        yield lambda: pages.enter_context(watched_page(browser, proxy.url, OUTAGE_ERRORS))


def copy_of(page):
    (name,) = (c["value"] for c in page.context.cookies() if c["name"] == "gcn_lab_copy")
    return name


def uploads(page, edges):
    offer(page, "source,target\n" + "".join(f"{'n' * 40}{i},hub\n" for i in range(edges)))
    expect(page.locator(".lab-upload-tool")).to_contain_text(f"Edges: {edges}")
    settled(page)


def test_visitors_from_one_address_share_two_copies_and_outlive_either(copies, open_page):
    student = visit(open_page(), f"/gcn{HOPS}&mode=test&count=2&seed=5")
    neighbour = visit(open_page(), "/gcn/your-graph")
    first, second = copy_of(student), copy_of(neighbour)
    assert {first, second} == {"a", "b"}
    assert all(copy.connections() for copy in copies.values())
    uploads(neighbour, 3)

    drawing = visit(student.context.new_page(), "/gcn/your-graph")
    playing = visit(student.context.new_page(), "/gcn/playground?norm=mean&rounds=3")
    student.get_by_role("button", name="Start the test").click()
    answer(student, layers_and_epochs(student)[0], "Next")
    expect(student.get_by_text("Question 2 of 2")).to_be_visible()
    settled(student)
    assert copy_of(student) == first

    lecturer = open_step(neighbour.context.new_page(), f"/gcn{THREE_RULES}")
    code, phones = open_room(lecturer), [one.context.new_page() for one in (student, neighbour)]
    for number, phone in enumerate(phones, 1):  # one at each copy
        phone.goto(f"/gcn/vote?room={code}")
        vote(phone, number)
    have_voted(lecturer, 2, 2)

    neighbours_sockets = []
    neighbour.on("websocket", lambda socket: neighbours_sockets.append(socket))
    with student.expect_websocket():
        copies[first].stop()
        playing.get_by_role("slider", name="Message rounds").press("ArrowRight")
    link_has(playing, "rounds=4")
    link_has(playing, "norm=mean")
    for page in (student, drawing):
        reconnected(page)
    assert copy_of(student) == second
    uploads(neighbour, 4)
    assert not neighbours_sockets
    counted(phones[0], 1)
    vote(phones[0], 2)
    lecturer.keyboard.press("h")
    expect(lecturer.locator(".lab-bar small")).to_have_text(["(0)", "(2)", "(0)"])

    copies[first].start()
    uploads(drawing, 5)
    answer(student, layers_and_epochs(student)[0], "Hand in")
    expect(student.get_by_role("heading", name="2 of 2 right")).to_be_visible()
    with student.expect_download() as result:
        student.get_by_role("button", name="Save the result file").click()
    assert "gcn-lab-result" in result.value.path().read_text()
    assert {copy_of(visit(open_page(), "/gcn")) for _visitor in range(2)} == {"a", "b"}

    # nginx's own limit on a request is 1 MB.
    offer(neighbour, "source,target\n" + f"{'a' * 50},{'b' * 50}\n" * 20_000)
    expect(neighbour.locator(".lab-upload-tool")).to_contain_text("Nodes: 2 · Edges: 1")
