import csv
import io
import json

import pytest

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
    assert rows == [["小明", "1 / 3", "a.json", "Handed in 2 times; counted once."]]
    assert [row["note"] for row in marks] == ["Handed in 2 times; counted once."]
    assert mistakes is not None
    assert mistakes == report(("a.json", {}))[2]


def test_two_results_under_one_name_are_both_kept_and_flagged(report):
    rows = report(("a", {}), ("b", {"responses": BLANK}))[0]
    assert [(score, note) for _name, score, _file, note in rows] == [
        ("1 / 3", "Another result has this name."),
        ("0 / 3", "Another result has this name."),
    ]


def test_nameless_students_with_the_same_answers_both_count(report):
    nameless = {"name": "", "responses": BLANK}
    rows = report(("a", nameless), ("b", nameless), ("b", nameless))[0]
    assert [file for _name, _score, file, _note in rows] == ["a", "b"]
    assert all("has the same answers" in row[3] for row in rows)


def test_a_line_break_in_a_name_makes_no_line_of_its_own(report):
    rows, marks, _mistakes = report(("a", {"name": "Eve\r\n3 / 3\u2028Bob", "responses": BLANK}))
    assert rows == [["Eve 3 / 3 Bob", "0 / 3", "a", ""]]
    assert [(row["name"], row["score"]) for row in marks] == [("Eve 3 / 3 Bob", "0")]


def test_the_result_of_another_quiz_is_the_one_that_is_flagged(report):
    other = {"paper": RESULT["paper"] | {"seed": RESULT["paper"]["seed"] + 1}}
    rows = report(("a", other), ("b", {}), ("c", {"name": "B"}))[0]
    assert [note for *_row, note in rows] == ["This is from another quiz.", "", ""]


def test_a_class_with_no_known_slip_has_no_file_of_mistakes(report):
    assert report(("a", {"responses": BLANK}))[2] is None
