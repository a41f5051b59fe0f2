"""`gcn-lab quiz`, and the JSON that it prints."""

import json
import os
import subprocess
import sys

import networkx as nx
import pytest
from click.testing import CliRunner

from gcn_core.questions.marking import Mark, mark
from gcn_lab.cli import main
from gcn_lab.quiz.catalogue import KINDS, question
from gcn_lab.quiz.exports import as_json
from gcn_lab.state.language import LANGUAGES


def run(*arguments):
    return CliRunner().invoke(main, ["quiz", *arguments])


def records(*arguments):
    return json.loads(run("--format", "json", *arguments).stdout)


def record_of(asked):
    return json.loads(as_json([asked]))[0]


def test_the_default_is_twenty_gift_questions_in_english_from_seed_one():
    printed = run().stdout
    assert printed.count("::[html]") == 20
    assert printed == run("--count=20", "--seed=1", "--lang=en", "--format=gift").stdout
    assert printed != run("--seed=2").stdout


def test_topics_level_and_count_choose_the_questions():
    found = records("--topic=training", "--topic=normalization", "--level=2", "--count=7")
    assert len(found) == 7
    assert {(each["topic"], each["level"]) for each in found} == {
        ("training", 2),
        ("normalization", 2),
    }


def test_a_seed_gives_the_same_problems_in_different_words_in_each_language():
    for versions in zip(*(records("--lang", lang) for lang in LANGUAGES), strict=True):
        problems = [(each["kind"], each["value"], each.get("graph")) for each in versions]
        assert problems == [problems[0]] * 3
        assert len({each["prompt"] for each in versions}) == 3


def test_html_is_the_worksheet_unless_the_key_is_asked_for():
    assert "<h1>Worksheet</h1>" in run("--format=html").stdout
    assert "<h1>Answer key</h1>" in run("--format=html", "--key").stdout


@pytest.mark.slow
def test_a_file_and_an_ascii_terminal_get_the_same_utf8(tmp_path):
    arguments, path = ["--lang=zh-Hant", "--count=3"], tmp_path / "quiz.txt"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "gcn_lab", "quiz", *arguments]
    printed = subprocess.run(command, env=ascii_only, capture_output=True, check=True).stdout
    assert run(*arguments, "--output", str(path)).stdout == ""
    assert path.read_bytes() == printed
    assert "節點" in printed.decode()


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--count=0", "from 1 to 1000"),
        ("--count=1001", "from 1 to 1000"),
        ("--count=many", "'many' is not a valid integer"),
        ("--lang=fr", "zh-Hant"),
        ("--format=pdf", "json"),
        ("--topic=cooking", "over-smoothing"),
        ("--level=4", "--level"),
        ("--seed=-1", "--seed"),
        ("--key", "--format html"),
    ],
)
def test_a_bad_argument_gets_one_line_and_leaves_the_file_alone(argument, cause, tmp_path):
    path = tmp_path / "quiz.txt"
    path.write_text("last week")
    result = run(argument, "--output", str(path))
    (line,) = result.stderr.splitlines()
    assert result.exit_code
    assert cause in line
    assert path.read_text() == "last week"


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    result = run("--count=1", "--output", str(tmp_path / "missing" / "quiz.txt"))
    assert result.exit_code == 1
    assert "quiz.txt" in result.stderr


def response(record, value):
    if record["type"] == "nodes":
        return [str(record["graph"]["nodes"].index(name)) for name in value]
    return [f"{x:.6f}" if record["type"] != "choice" else str(x) for x in listed(value)]


def listed(value):
    return value if isinstance(value, list) else [value]


@pytest.mark.parametrize("kind", KINDS)
def test_a_records_value_is_marked_right_and_its_slips_are_recognised(kind):
    asked = question(kind, 3)
    record = record_of(asked)
    assert mark(asked, response(record, record["value"])).right
    for slip in record["slips"]:
        assert mark(asked, response(record, slip["value"])) == Mark(False, slip["name"])


@pytest.mark.parametrize("kind", KINDS)
def test_a_prompt_holds_every_edge_and_option(kind):
    asked = question(kind, 3)
    record = record_of(asked)
    edges = ["–".join(edge) for edge in record["graph"]["edges"]] if asked.problem.example else []
    assert all(record[key] for key in ("kind", "prompt", "answer", "solution"))
    assert all(part in record["prompt"] for part in [*edges, *record.get("options", [])])


def test_a_record_is_enough_to_work_its_answer_out():
    for seed in range(10):
        record = record_of(question("row-sum", seed))
        graph = nx.Graph(record["graph"]["edges"])
        node = record["prompt"].split("does row ")[1][0]
        degree = {name: count + 1 for name, count in graph.degree}
        total = sum((degree[node] * degree[other]) ** -0.5 for other in [node, *graph[node]])
        assert record["value"] == pytest.approx(total)
