import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcn_core import GraphError
from gcn_core.questions.marking import mark
from gcn_core.questions.reading import read_number
from gcn_lab.quiz.catalogue import TOPICS
from gcn_lab.quiz.progress import (
    Attempt,
    due_kinds,
    mastery,
    memories,
    read_progress,
    topic_to_read,
)
from gcn_lab.quiz.results import Paper, Sitting, read_result, result_text
from tests.lab.marking_cases import HINTED, MARKED, READ, RIGHT, WRONG, asking

SAMPLES = Path(__file__).parents[1] / "samples"
MONDAY = datetime(2026, 1, 5, tzinfo=UTC)


@pytest.mark.parametrize(("typed", "value"), READ)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert read_number(typed) == pytest.approx(value)


@pytest.mark.parametrize(("typed", "hint"), HINTED, ids=lambda text: text[:12])
def test_what_is_not_a_small_number_gets_a_hint(typed, hint):
    with pytest.raises(GraphError, match=hint):
        read_number(typed)


@given(st.text("0123456789.,+-*/^()√%e ½²x٣", max_size=90) | st.text())
def test_any_text_gives_a_finite_number_or_a_hint(typed):
    try:
        value = read_number(typed)
    except GraphError:
        value = 0
    assert abs(value) <= 1e9


@pytest.mark.parametrize(("answer", "response", "verdict"), MARKED)
def test_a_response_is_right_or_matched_with_the_slip_that_gives_it(answer, response, verdict):
    try:
        marked = mark(asking(answer), response)
        given = RIGHT if marked.right else marked.slip or WRONG
    except GraphError as error:
        given = str(error)
    assert given.startswith(verdict)


def attempt(kind, right, day=0, first=True):
    time = int((MONDAY + timedelta(day)).timestamp())
    return Attempt(f"{kind}{day}{first}", time, kind, 0, right, first)


def test_a_miss_is_due_at_once_even_if_corrected_and_a_success_later():
    known = memories(
        [attempt("gain", False), attempt("gain", True, first=False), attempt("degree", True)]
    )
    assert due_kinds(known, MONDAY) == ["gain"]
    assert set(due_kinds(known, MONDAY + timedelta(30))) == {"gain", "degree"}
    assert topic_to_read(known, MONDAY) == "spectrum"


def test_each_success_lengthens_the_wait():
    once, twice = (
        memories([attempt("gain", True, d) for d in days])["gain"] for days in ([3], [0, 3])
    )
    assert twice.card.due > once.card.due


def test_mastery_is_full_when_every_kind_is_fresh_and_then_fades():
    known = memories(attempt(kind.name, True) for kind in TOPICS["why"])
    assert (mastery(known, MONDAY)["why"], mastery(known, MONDAY)["reach"]) == (1, 0)
    assert mastery(known, MONDAY + timedelta(90))["why"] < 0.8
    assert topic_to_read(known, MONDAY) == "message-passing"


def test_version_1_progress_opens_whole():
    text = (SAMPLES / "progress-v1.json").read_text()
    attempts = read_progress(text)
    assert attempts[0] == Attempt("a1", 1767571200, "entry", 7, False, True)
    assert list(map(vars, attempts)) == json.loads(text)["attempts"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ("progress", "result", "not a GCN Lab progress"),
        ("1767571260", '"noon"', "attempt 2"),
        ("1767571260", "99999999999999999", "attempt 2"),
        ('"seed": 7', f'"seed": {10**30}', "attempt 1"),
        ("]", "", "cut off"),
    ],
)
def test_a_damaged_or_newer_progress_file_is_refused_with_the_reason(old, new, reason):
    with pytest.raises(GraphError, match=reason):
        read_progress((SAMPLES / "progress-v1.json").read_text().replace(old, new))


def test_a_version_1_result_still_gets_the_same_marks():
    sitting = read_result((SAMPLES / "result-v1.json").read_bytes())
    assert sitting.name == "小明"
    assert [result.right for _, result in sitting.marked()] == [True, False, False]


@pytest.mark.parametrize(
    "change",
    [{"count": 10**9}, {"topics": ("cooking",)}, {"seed": "1"}, {"level": 9}, {"count": 2}],
)
def test_a_result_file_that_fits_no_quiz_is_refused(change):
    sitting = Sitting(replace(Paper((), 0, 1, 0, False), **change), "x", (("1",),))
    with pytest.raises(GraphError):
        read_result(result_text(sitting))
