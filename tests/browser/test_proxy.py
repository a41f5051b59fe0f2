"""deploy/nginx.conf in a real nginx, with two copies of the lab behind it. All are on loopback."""

import json
import re
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.nginx import needs_nginx, nginx
from tests.browser.outage import OUTAGE_ERRORS
from tests.browser.rooms import counted, have_voted, open_room, vote
from tests.browser.stage import from_menu, link_has, settled, visit, with_streamlit
from tests.browser.test_own_graph import offer
from tests.browser.test_present import THREE_RULES, open_step
from tests.browser.test_quiz import HOPS, answer, layers_and_epochs
from tests.support.chromium import COUNT_REQUESTS, LAPTOP, OFFLINE, chromium_path, watched_page
from tests.support.servers import CHECKOUT, LOOPBACK, free_port, lab_server

pytestmark = needs_nginx

# Another site, whose page frames the address that follows its question mark.
COURSE = """
server {{
    listen 127.0.0.2:{port};
    default_type text/html;
    return 200 '<iframe src="http://127.0.0.1:{port}$args" width="1300" height="740"></iframe>';
}}
"""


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


@pytest.fixture(scope="module")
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
    with nginx(text + COURSE.format(port=port), port, tmp_path) as server:
        yield server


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
    student = with_streamlit(visit(open_page(), f"/gcn{HOPS}&mode=test&count=2&seed=5"))
    neighbour = with_streamlit(visit(open_page(), "/gcn/your-graph"))
    first, second = copy_of(student), copy_of(neighbour)
    assert {first, second} == {"a", "b"}
    assert all(copy.connections() for copy in copies.values())
    uploads(neighbour, 3)

    drawing = with_streamlit(visit(student.context.new_page(), "/gcn/your-graph"))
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
        settled(with_streamlit(page))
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


@pytest.fixture(params=["allowed", "blocked"])
def storage(request):
    return request.param


@pytest.fixture
def framed(browser, proxy, storage, tmp_path):
    """Opens an address of the lab in another site's frame, in a profile with this setting."""
    third_parties = {"profile": {"cookie_controls_mode": {"allowed": 0, "blocked": 1}[storage]}}
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps(third_parties))
    errors = []
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium_path(), args=OFFLINE, viewport=LAPTOP, locale="en-US"
    ) as context:
        context.add_init_script(COUNT_REQUESTS)
        context.on("weberror", lambda error: errors.append(str(error.error)))

        def frame_of(address):
            page = context.pages[0]
            page.goto(f"http://127.0.0.2:{proxy.port}/?/gcn{address}")
            return settled(page.frames[1])

        yield frame_of
        assert context.cookies() == []
    assert errors == []


def has_storage(frame):
    return frame.evaluate("() => { try { return !!sessionStorage } catch { return false } }")


def test_the_lab_trains_and_turns_pages_in_another_sites_frame(framed, storage):
    stage = framed("/stage?figure=training&data=karate&epochs=20")
    assert has_storage(stage) == (storage == "allowed")
    answered_by = set()
    stage.page.on(
        "response", lambda reply: "/action/" in reply.url and answered_by.add(copy_in(reply))
    )
    stage.get_by_role("button", name="Train", exact=True).click()
    expect(stage.locator(".lab-status b")).to_have_text("Finished", timeout=120_000)
    assert len(answered_by) == 1

    lab = with_streamlit(framed("/playground"))
    lab.evaluate("window.isSameDocument = true")
    uploads(from_menu(lab, "Your graph"), 3)
    assert lab.evaluate("window.isSameDocument")


def copy_in(reply):
    return re.search("gcn_lab_copy=(.)", reply.header_value("set-cookie"))[1]
