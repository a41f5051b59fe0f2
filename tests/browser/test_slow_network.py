"""The visitor acts again while the server's last answer is still on its way."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.stage import link_has, settled, visit


class Network:
    def __init__(self, page):
        self._page, self._held = page, None
        page.route_web_socket(re.compile("/_stcore/stream"), self._connect)

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, frame):
        (self._socket.send if self._held is None else self._held.append)(frame)

    @contextmanager
    def stalled(self):
        self._held = []
        yield
        for frame in self._held:
            self._socket.send(frame)
        self._held = None

    @contextmanager
    def answered(self):
        start = len(self._held)
        yield
        for _ in range(600):
            messages = map(ForwardMsg.FromString, self._held[start:])
            ends = {m.script_finished for m in messages if m.HasField("script_finished")}
            if ends - {ForwardMsg.FINISHED_EARLY_FOR_RERUN}:
                return
            self._page.wait_for_timeout(50)
        raise AssertionError("The server did not answer.")


def test_going_round_the_normalizations_comes_back_to_the_first_figure(page):
    network = Network(page)
    arithmetic = visit(page, "/playground?norm=sum&rounds=2").locator(".lab-arithmetic").first
    first = arithmetic.text_content()
    page.get_by_role("radio", name="Row mean").check()
    link_has(page, "norm=mean")
    settled(page)
    expect(arithmetic).not_to_have_text(first)
    with network.stalled():
        for name in ("Re-weighted", "Sum"):
            with network.answered():
                page.get_by_role("radio", name=name).check()
    link_has(page, "norm=sum")
    settled(page)
    expect(arithmetic).to_have_text(first)
