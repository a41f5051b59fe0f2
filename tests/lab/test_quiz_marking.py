from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcn_core import GraphError
from gcn_core.numerals import read_number
from gcn_core.questions.marking import mark
from gcn_lab.quiz.results import Paper, Sitting, read_result, result_text
from tests.lab.marking_cases import HINTED, MARKED, READ, RIGHT, WRONG, asking

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(("typed", "value"), READ)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert read_number(typed, guess=True) == pytest.approx(value)


@pytest.mark.parametrize(("typed", "hint"), HINTED, ids=lambda text: text[:12])
def test_what_is_not_a_small_number_gets_a_hint(typed, hint):
    with pytest.raises(GraphError, match=hint):
        read_number(typed)


@pytest.mark.parametrize("typed", ["1,000", "-12，345", "1/2√3", "1/2sqrt(3)", "1/2(1+1)"])
def test_what_could_mean_two_numbers_is_refused_outside_a_quiz(typed):
    with pytest.raises(GraphError, match="could mean two numbers"):
        read_number(typed)


@given(st.text("0123456789.,+-*/^()√%e ½²x٣", max_size=90) | st.text())
def test_any_text_gives_a_finite_number_or_a_hint(typed):
    try:
        value = read_number(typed, 1e9)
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
