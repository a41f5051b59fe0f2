import csv
import io
import json

import pytest

from tests.lab.client import refusal_in
from tests.support.servers import CHECKOUT

RESULT = json.loads((CHECKOUT / "tests/samples/result-v1.json").read_bytes())  # 1 of 3 is right
BLANK = [[], [], []]


@pytest.fixture
def report(lab):
    def marked(*files):
        scripts = [lab.ask("quiz/mark", RESULT | edits) | {"file": file} for file, edits in files]
        found = lab.ask("quiz/report", {"scripts": scripts})
        table = io.StringIO(found["files"]["marks.csv"].removeprefix("\ufeff"))
        return found["rows"], list(csv.DictReader(table)), found["files"].get("mistakes.csv")

    return marked


def test_a_result_given_twice_counts_once_and_is_flagged(report):
    rows, marks, mistakes = report(("a.json", {}), ("a (1).json", {}))
    assert rows == [["小明", "1 / 3", "1", "a.json", "Handed in 2 times; counted once."]]
    assert [row["note"] for row in marks] == ["Handed in 2 times; counted once."]
    assert mistakes is not None
    assert mistakes == report(("a.json", {}))[2]


def test_two_results_under_one_name_are_both_kept_and_flagged(report):
    rows = report(("a", {}), ("b", {"responses": BLANK}))[0]
    assert [(score, note) for _name, score, *_, note in rows] == [
        ("1 / 3", "Another result has this name."),
        ("0 / 3", "Another result has this name."),
    ]


def test_the_marks_say_which_sitting_each_result_is_from(report):
    retake = json.loads((CHECKOUT / "tests/samples/result-v2.json").read_bytes())
    rows, marks, _mistakes = report(("a", {}), ("b", retake))
    assert [row[:3] for row in rows] == [["小明", "1 / 3", "1"], ["小明", "2 / 2", "2"]]
    assert [row["sitting"] for row in marks] == ["1", "2"]


@pytest.mark.parametrize("sitting", [0, True, "2", None, 10**7])
def test_a_result_with_an_impossible_sitting_is_damaged(lab, sitting):
    reply = lab.post("quiz/mark", RESULT | {"version": 2, "sitting": sitting})
    assert "damaged" in refusal_in(reply)


@pytest.mark.parametrize("variants", [0, 1])
def test_each_sitting_has_the_same_kinds_and_seeds_that_no_other_has(lab, variants):
    takers = [("Ada", 1), ("Ada", 2), ("Ada", 3), ("Bo", 2), ("Ada\n2", 1)][: 4 + variants]
    dealt = [lab.ask("quiz/deal", taker, variants=variants)["questions"] for taker in takers]
    for versions in zip(*dealt, strict=True):
        kinds, seeds = map(set, zip(*versions, strict=True))
        assert (len(kinds), len(seeds)) == (1, len(takers))


def test_nameless_students_with_the_same_answers_both_count(report):
    nameless = {"name": "", "responses": BLANK}
    rows = report(("a", nameless), ("b", nameless), ("b", nameless))[0]
    assert [file for *_, file, _note in rows] == ["a", "b"]
    assert all("has the same answers" in row[-1] for row in rows)


def test_a_line_break_in_a_name_makes_no_line_of_its_own(report):
    rows, marks, _mistakes = report(("a", {"name": "Eve\r\n3 / 3\u2028Bob", "responses": BLANK}))
    assert rows == [["Eve 3 / 3 Bob", "0 / 3", "1", "a", ""]]
    assert [(row["name"], row["score"]) for row in marks] == [("Eve 3 / 3 Bob", "0")]


def test_the_result_of_another_quiz_is_the_one_that_is_flagged(report):
    other = {"paper": RESULT["paper"] | {"seed": RESULT["paper"]["seed"] + 1}}
    rows = report(("a", other), ("b", {}), ("c", {"name": "B"}))[0]
    assert [note for *_row, note in rows] == ["This is from another quiz.", "", ""]


def test_a_class_with_no_known_slip_has_no_file_of_mistakes(report):
    assert report(("a", {"responses": BLANK}))[2] is None
