"""The GIFT export, as read by gift-pegjs, a parser that shares nothing with it."""

import json
import re
import subprocess
from html import unescape

import pytest

from gcn_core.questions.marking import mark
from gcn_core.questions.question import Choices, Matrix, Nodes, Numbers
from gcn_lab.quiz.catalogue import KINDS, question
from gcn_lab.quiz.exports import as_gift
from gcn_lab.quiz.exports.gift import escaped
from gcn_lab.quiz.wording import Style, figure_in_words, slip_words, words
from gcn_lab.state.language import LANGUAGES, current_language
from gcn_lab.state.paths import ROOT
from tests.lab.course_systems import MOODLE_SHARES
from tests.support.node import installed

PARSE = "console.log(JSON.stringify(require('gift-pegjs').parse(fs.readFileSync(0, 'utf8'))))"
CELLS_ONLY = Style(str, lambda matrix: "".join(map("".join, matrix.rows)))


def parsed(gift):
    installed("gift-pegjs")
    node = subprocess.run(["node", "-e", PARSE], input=gift.encode(), capture_output=True, cwd=ROOT)
    assert node.returncode == 0, node.stderr.decode()
    return json.loads(node.stdout)


def shown(part):
    return unescape(re.sub("<[^>]+>", "", part["text"])) if part else None


@pytest.fixture(scope="module", params=LANGUAGES)
def pairs(request):
    """Every kind of question, beside what the parser made of it."""
    before = current_language.set(request.param)
    questions = [question(kind, seed) for kind in KINDS for seed in range(5)]
    yield list(zip(questions, parsed(as_gift(questions)), strict=True))
    current_language.reset(before)


def having(pairs, form, *, row=False):
    found = [
        (asked, asked.problem.answer, read)
        for asked, read in pairs
        if isinstance(asked.problem.answer, form)
        and bool(getattr(asked.problem.answer, "labels", ())) == row
    ]
    assert found
    return found


def test_a_question_carries_its_figure_prompt_and_solution(pairs):
    for asked, read in pairs:
        text = words(asked, CELLS_ONLY)
        assert read["stem"]["format"] == "html"
        assert shown(read["stem"]).startswith(figure_in_words(asked.problem) + text.prompt)
        assert shown({"text": read["globalFeedback"]["text"].split("<ul>")[0]}) == text.solution
        assert not read["hasEmbeddedAnswers"]


def test_names_sort_in_the_order_of_the_quiz(pairs):
    titles = [read["title"] for _, read in pairs]
    assert titles == sorted(set(titles))


def test_a_number_keeps_its_tolerance_and_each_slip_earns_feedback_but_no_credit(pairs):
    for _, answer, read in having(pairs, Numbers):
        assert read["type"] == "Numerical"
        expected = [(100, answer.values[0], None)]
        expected += [(0, value, slip_words(slip)) for slip, (value,) in answer.slips.items()]
        for choice, (weight, value, feedback) in zip(read["choices"], expected, strict=True):
            assert choice["weight"] == weight
            assert choice["text"]["number"] == pytest.approx(value, abs=1e-9)
            assert choice["text"]["range"] == answer.tolerance
            assert shown(choice["feedback"]) == feedback


def test_a_choice_keeps_its_options_its_one_right_answer_and_its_feedback(pairs):
    for asked, answer, read in having(pairs, Choices):
        assert read["type"] == "MC"
        options = read["choices"]
        assert tuple(shown(each["text"]) for each in options) == words(asked, CELLS_ONLY).options
        assert [i for i, each in enumerate(options) if each["isCorrect"]] == [answer.right]
        feedback = {
            i: shown(each["feedback"]) for i, each in enumerate(options) if each["feedback"]
        }
        assert feedback == {i: slip_words(slip) for i, slip in answer.slips.items()}


def test_a_matrix_is_a_table_with_a_cell_for_each_entry():
    asked = question("which-matrix", 0)
    (read,) = parsed(as_gift([asked]))
    for option, choice in zip(asked.problem.answer.options, read["choices"], strict=True):
        rows = choice["text"]["text"].split("<tr>")[1:]
        assert Matrix(tuple(tuple(re.findall("<td>([^<]+)", row)) for row in rows)) == option


def test_the_right_nodes_share_the_whole_mark_in_grades_that_moodle_knows(pairs):
    for asked, answer, read in having(pairs, Nodes):
        weights = {shown(each["text"]): each["weight"] for each in read["choices"]}
        assert tuple(weights) == tuple(asked.problem.example.graph.labels)
        right = [weight for i, weight in enumerate(weights.values()) if i in answer.nodes]
        wrong = [weight for i, weight in enumerate(weights.values()) if i not in answer.nodes]
        assert set(right) <= MOODLE_SHARES
        assert sum(right) == pytest.approx(100, abs=1e-3)
        assert set(wrong) == {-100}
        assert not any(each["isCorrect"] for each in read["choices"])  # "=" would allow one tick


def test_picked_nodes_get_each_slips_feedback_beside_the_nodes_that_it_leads_to(pairs):
    for _, answer, read in having(pairs, Nodes):
        lines = map(unescape, re.findall("<li>(.*?)</li>", read["globalFeedback"]["text"]))
        for line, (slip, nodes) in zip(lines, answer.slips.items(), strict=True):
            assert ", ".join(chr(65 + node) for node in sorted(nodes)) in line
            assert line.endswith(slip_words(slip))


def test_each_offered_row_is_marked_as_the_lab_would_mark_it(pairs):
    for asked, _, read in having(pairs, Numbers, row=True):
        assert sum(each["isCorrect"] for each in read["choices"]) == 1
        for choice in read["choices"]:
            result = mark(asked, re.findall(r"−?[\d.]+", shown(choice["text"])))
            assert choice["isCorrect"] == result.right
            assert shown(choice["feedback"]) == (result.slip and slip_words(result.slip))


def test_a_row_always_has_rivals_and_the_right_one_takes_every_place():
    read = parsed(as_gift([question("fill-row", seed) for seed in range(100)]))
    rights = [[each["isCorrect"] for each in one["choices"]] for one in read]
    assert min(map(len, rights)) >= 3
    assert {right.index(True) for right in rights} == set(range(max(map(len, rights))))


def test_every_special_character_survives():
    text = r"a ~ b = c # d {e} f: g \ h"
    (read,) = parsed(f"{escaped(text)}{{={escaped(text)} ~other}}")
    assert read["stem"]["text"] == read["choices"][0]["text"]["text"] == text
