"""Rooms, through their routes. Two copies share one file, as they do behind a proxy."""

import json
import secrets
import sqlite3
from contextlib import ExitStack, closing

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from gcn_core.errors import GraphError
from gcn_lab.present.library import READY, ready_lecture
from gcn_lab.rooms import limits
from gcn_lab.rooms.hub import Hub
from gcn_lab.rooms.routes import room_routes
from gcn_lab.rooms.screens import for_phones
from gcn_lab.rooms.store import Standing
from gcn_lab.server.routes import refusal, routes
from tests.lab.client import Lab, refusal_in

OWN = """# Mine
Version: 2
## =Which?
Link: /playground?rounds=1
Question: Pick @B.
- [ ] -1
- [x] 二
- [ ] three
Answer: THE-ANSWER
Then: rounds=77
Notes: THE-NOTES
## Nothing to ask
"""
MOST_MESSAGES = 50


def late(option, held):
    return {"vote": {"type": "vote", "step": 1, "round": 1, "option": option}, "held": held}


class Browser:
    def __init__(self, socket):
        self.socket, self.heard = socket, []

    def say(self, kind, **fields):
        self.socket.send_json({"type": kind, **fields})
        return self

    def vote(self, option, round_=1):
        return self.say("vote", step=1, round=round_, option=option)

    def until(self, **wanted):
        """The first news, or refusal, that has these values."""
        for _ in range(MOST_MESSAGES):
            self.heard.append(text := self.socket.receive_text())
            assert text, f"Only a heartbeat came after {self.heard[-2:]}"
            news = json.loads(text)
            news |= news.pop("screen", {})
            if wanted.items() <= news.items():
                return news
        raise AssertionError(self.heard)


class Site:
    def __init__(self, stack):
        self.stack = stack

    def copy(self):
        hub = Hub()
        app = Starlette(
            routes=[*room_routes(hub), *routes()], exception_handlers={GraphError: refusal}
        )
        copy = Lab(self.stack.enter_context(TestClient(app)))
        copy.hub = hub
        return copy

    def greet(self, copy, kind, code, secret, language="en"):
        socket = self.stack.enter_context(copy.http.websocket_connect("/room/live"))
        return Browser(socket).say(kind, code=code, secret=secret, language=language)


class Room:
    def __init__(self, site, lecture="own"):
        self.site, self.here, self.there = site, site.copy(), site.copy()
        opened = self.here.ask("room/open", OWN.encode(), lecture=lecture)
        self.code, self.key = opened["code"], opened["key"]
        self.lecturer = site.greet(self.here, "lead", self.code, self.key)
        self.lecturer.say("turn", step=1, revealed=False).until(step=1)

    def phone(self, secret=None, copy=None, **more):
        secret = secret or secrets.token_hex(16)
        return self.site.greet(copy or self.there, "join", self.code, secret, **more)

    def poll(self, phase, round_=1):
        self.lecturer.say("poll", step=1, round=round_, phase=phase)
        return self.lecturer.until(phase=phase, round=round_)

    def table(self):
        rows = self.there.ask("room/tallies", [self.code, self.key])["rows"]
        return [list(row.values()) for row in rows]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("GCN_LAB_ROOMS", str(path := tmp_path / "new folder" / "rooms.sqlite3"))
    return path


@pytest.fixture
def site(file):
    with ExitStack() as stack:
        yield Site(stack)


@pytest.fixture
def room(site):
    return Room(site)


def test_a_browser_has_one_vote_in_all_its_tabs_and_copies_and_may_change_it(room):
    secret = secrets.token_hex(16)
    room.phone(secret).vote(0).until(mine=[0])
    second_tab = room.phone(secret, room.here)
    second_tab.until(mine=[0])
    second_tab.vote(2).vote(2)
    room.phone().vote(2)
    assert room.lecturer.until(counts=[[0, 0, 2]])["phones"] == 2
    room.phone(secret, room.site.copy()).until(step=1, mine=[2])  # as after a restart


def test_a_closed_vote_stands_and_the_second_is_counted_beside_it(room):
    (phone := room.phone()).vote(0).until(mine=[0])
    room.poll("closed")
    phone.vote(1).until(late=late(1, held=0))
    room.poll("open", 2)
    phone.vote(2, round_=1).until(late=late(2, held=0))
    phone.vote(1, round_=2).until(mine=[0, 1])
    room.lecturer.say("poll", step=1, round=1, phase="open")
    assert room.poll("shown", 2)["counts"] == [[1, 0, 0], [0, 1, 0]]
    room.lecturer.say("end").until(final=True)
    assert "has ended" in phone.until(final=True)["refused"]
    assert room.table() == [
        [1, "'=Which?", "Pick B.", 1, "'-1", 0, 1, 0],
        [1, "'=Which?", "Pick B.", 2, "二", 1, 0, 1],
        [1, "'=Which?", "Pick B.", 3, "three", 0, 0, 0],
    ]


def test_a_vote_sent_again_after_the_slide_has_turned_learns_whether_it_counted(room):
    (early := room.phone()).vote(2).until(mine=[2])
    room.lecturer.say("turn", step=2, revealed=False).until(step=2)
    early.vote(2).until(late=late(2, held=2))
    room.phone().vote(2).until(late=late(2, held=None))
    assert [row[-2] for row in room.table()] == [0, 0, 1]


def test_a_phone_hears_no_count_or_answer_until_the_lecturer_shows_it_and_never_a_note(room):
    (phone := room.phone()).vote(1).until(mine=[1], counts=None)
    room.poll("closed")
    phone.until(phase="closed", counts=None)
    room.poll("shown")
    phone.until(counts=[[0, 1, 0]])
    secrets_ = ("THE-ANSWER", "rounds=77", "stage?", '"right"')
    assert [secret for secret in secrets_ if secret in "".join(phone.heard)] == []
    room.lecturer.say("turn", step=1, revealed=True)
    phone.until(revealed=True)
    assert all(secret in phone.heard[-1] for secret in secrets_)
    assert "THE-NOTES" not in "".join(phone.heard)


@pytest.mark.parametrize("name", READY)
def test_a_questions_figure_waits_for_the_reveal(name):
    lecture = ready_lecture("en", name)
    for number, step in enumerate(lecture.steps, 1):
        for revealed in (False, True):
            slide = for_phones(lecture, Standing(number, revealed, 1, "open", 0, ({},)))["slide"]
            assert bool(slide["figure"]) == bool(step.scene and (revealed or not step.question))


def test_a_reveal_closes_the_vote_for_good_unless_nobody_had_voted(room):
    for option, phase in ((None, "open"), (0, "closed")):
        if option is not None:
            room.phone().vote(option).until(mine=[option])
        room.lecturer.say("turn", step=1, revealed=True).until(revealed=True, phase="closed")
        room.phone().vote(1).until(late=late(1, held=None))
        room.lecturer.say("turn", step=1, revealed=False).until(revealed=False, phase=phase)


def test_each_phone_follows_a_ready_lecture_in_its_own_language(site):
    room = Room(site, "one-layer")
    phones = {name: room.phone(language=name) for name in ("zh-Hant", "zh-Hans")}
    room.lecturer.say("turn", step=2, revealed=False)
    headlines = [phone.until(step=2)["slide"]["headline"] for phone in phones.values()]
    assert headlines == ["每個節點都帶著幾個數字", "每个节点都有几个数"]


def test_only_the_lecturer_can_turn_close_end_or_download(room):
    other = room.here.ask("room/open", lecture="one-layer")["key"]
    refusals = [
        room.phone().say("turn", step=1, revealed=True),
        room.phone().say("poll", step=1, round=1, phase="shown"),
        room.phone().say("end"),
        room.site.greet(room.there, "lead", room.code, other).say("end"),
    ]
    assert all("Only the browser" in one.until(final=True)["refused"] for one in refusals)
    assert "Only the browser" in refusal_in(room.here.post("room/tallies", [room.code, other]))
    room.phone().until(step=1, revealed=False, phase="open")


@pytest.mark.parametrize(
    "text",
    [
        "{",
        '{"type": "vote", "step": 1, "round": 1, "option": 3}',
        '{"type": "vote", "step": 1, "round": 1, "option": -1}',
        '{"type": "vote", "step": 2, "round": 1, "option": 0}',
        '{"type": "vote", "step": 1, "round": 1, "option": 0}' + " " * 500,
    ],
    ids=["cut off", "no such option", "negative", "no question", "long"],
)
def test_an_impossible_vote_is_refused_and_not_counted(room, text):
    (phone := room.phone()).socket.send_text(text)
    assert "cannot read" in phone.until(final=True)["refused"]
    assert [row[-2:] for row in room.table()] == [[None, None]] * 3


def test_the_file_holds_no_secret_and_nothing_that_links_a_phone_across_rooms(room, file):
    secret, other = secrets.token_hex(16), room.here.ask("room/open", lecture="too-deep")
    room.phone(secret).vote(0).until(mine=[0])
    room.site.greet(room.here, "join", other["code"], secret).until(step=0)
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("SELECT count(DISTINCT voter) FROM phones").fetchone() == (2,)
        dump = "".join(db.iterdump())
    assert [text for text in (secret, room.key, "testclient") if text in dump] == []


def test_an_expired_room_sends_its_phones_away_and_leaves_nothing(room, file, monkeypatch):
    (phone := room.phone()).vote(0).until(mine=[0])
    monkeypatch.setattr(limits, "HOURS_KEPT", 0)
    room.lecturer.say("turn", step=2, revealed=False)
    assert "may have expired" in phone.until(final=True)["refused"]
    room.there.hub.forget_expired()
    with closing(sqlite3.connect(file)) as db:
        assert "INSERT" not in "".join(db.iterdump())


def test_a_full_room_refuses_a_new_phone_and_takes_back_its_own(room, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PHONES", 1)
    room.phone(secret := secrets.token_hex(16)).until(step=1)
    assert "up to 1 phones" in room.phone().until(final=True)["refused"]
    room.phone(secret).vote(0)
    room.lecturer.until(counts=[[1, 0, 0]], phones=1)


def test_past_the_other_limits_the_refusal_says_why(room, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROOMS", 1)
    assert "limit of 1 rooms" in refusal_in(room.here.post("room/open", lecture="too-deep"))
    for _ in range(limits.OPENINGS.at_once):
        reply = room.here.post("room/open", lecture="too-deep")
    assert "Wait a minute" in refusal_in(reply)
    assert "200 KB" in refusal_in(room.there.post("room/open", b" " * 200_001, lecture="own"))
    assert "no steps" in refusal_in(room.there.post("room/open", b"# Mine", lecture="own"))

    monkeypatch.setattr(limits, "FROM_A_PHONE", limits.Rate(1, 0))
    assert "too many changes" in room.phone().vote(0).vote(1).until(final=False)["refused"]
    room.there.hub.joins = limits.Allowance(limits.Rate(0, 0))
    assert "joining at once" in room.phone().until(final=False)["refused"]
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 0)
    assert "limit of 0 phones" in room.phone().until(final=False)["refused"]
    room.site.greet(room.there, "lead", room.code, room.key).until(counts=[[1, 0, 0]])


def test_an_allowance_comes_back_at_its_rate_up_to_its_size(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", iter([0, 0, 0, 0, 0.5, 0.5, 99, 99, 99]).__next__)
    allowance = limits.Allowance(limits.Rate(at_once=2, a_second=2))
    assert [allowance.take() for _ in range(8)] == [1, 1, 0, 1, 0, 1, 1, 0]


def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(site, file):
    file.parent.mkdir()
    file.write_text(text := "This is no database. " * 20)
    assert "GCN_LAB_ROOMS" in refusal_in(site.copy().post("room/open", lecture="one-layer"))
    assert file.read_text() == text


def test_the_phones_page_forgives_its_spelling_and_writes_no_file(site, file):
    reply = site.copy().http.get(
        "/Vote/?room=123456", headers={"Accept-Language": "zh-TW,en;q=0.5"}
    )
    assert reply.url.raw_path == b"/vote?room=123456"
    assert '<html lang="zh-Hant">' in reply.text
    assert not file.exists()
