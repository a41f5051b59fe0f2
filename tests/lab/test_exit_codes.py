"""The exit codes that docs/api.md gives, for every command."""

import socket

import pytest
from click.testing import CliRunner

from gcn_lab.cli import main

BAD_USAGE = [
    "dance",
    "--port=0",
    "--public-url=nowhere",
    "inspect",
    "train",
    "train karate --layers=two",
    "train karate --seeds=0",
    "study --jobs=0",
    "quiz --format=pdf",
    "quiz --level=4",
    "exercises",
    "exercises out --lang=fr",
    "site",
    "site out --lang=fr",
    *(f"{command} --colour" for command in main.commands),
]
CANNOT_BE_DONE = [
    "--port={taken} --no-browser",
    "inspect missing.csv",
    "inspect .",
    "inspect notes.txt",
    "inspect edges.csv --nodes=missing.csv",
    "train nothing",
    "train karate --model=nothing",
    "train karate --layers=99",
    "train karate --learning-rate=nan",
    "study nothing --output=out",
    "study karate --output=notes.txt/out",
    "quiz --topic=cooking",
    "quiz --count=0",
    "quiz --count=1 --output=.",
    "quiz --format=qti --kind=degree --output=missing/bank.zip",
    "exercises notes.txt/out",
    "site .",
    "site notes.txt",
    "site notes.txt/out",
    "site out --scorm=notes.txt/course.zip",
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("")
    (tmp_path / "edges.csv").write_text("A,B\nB,C\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        taken = server.getsockname()[1]
        yield lambda line: CliRunner().invoke(
            main, line.format(taken=taken).split(), catch_exceptions=False
        )


def test_every_command_is_tried_with_something_that_cannot_be_done():
    assert {line.split()[0] for line in CANNOT_BE_DONE} >= set(main.commands)


@pytest.mark.parametrize("line", BAD_USAGE)
def test_bad_usage_exits_with_2_and_ends_with_the_cause(run, line):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")


@pytest.mark.parametrize("line", CANNOT_BE_DONE)
def test_what_cannot_be_done_exits_with_1_and_one_line(run, line):
    result = run(line)
    assert (result.exit_code, result.stdout) == (1, "")
    (cause,) = result.stderr.splitlines()
    assert cause.startswith("Error: ")
