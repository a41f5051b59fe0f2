"""Moodle's GIFT format: https://docs.moodle.org/en/GIFT_format"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from random import Random

from gcn_core.graph import Graph
from gcn_core.questions.question import Choices, Nodes, Numbers, Question, choices
from gcn_core.questions.sketches import written
from gcn_lab.quiz.exports.items import slip_list
from gcn_lab.quiz.exports.markup import HTML, decimal, node_grade
from gcn_lab.quiz.wording import figure_in_words, kind_title, slip_words, words
from gcn_lab.state.language import _


def as_gift(questions: Sequence[Question]) -> str:
    """One Moodle question for each. Their names begin with a number, so they sort in order."""
    digits = len(str(len(questions)))
    return "\n".join(_question(f"{i:0{digits}}", q) for i, q in enumerate(questions, 1))


def escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", r"\n")


def _question(number: str, question: Question) -> str:
    problem, text = question.problem, words(question, HTML)
    answer, opening, instruction, solution = problem.answer, "{", "", text.solution
    if isinstance(answer, Choices):
        lines = _one_of(answer)
    elif isinstance(answer, Nodes):
        assert problem.example
        lines = _several_of(answer, problem.example.graph)
        solution += slip_list(problem)  # GIFT has feedback for one tick, but none for a set of them
    elif answer.labels:
        lines = _one_of(_rows(answer, Random(question.seed)))
        instruction = escape(_("Choose the right row."))
    else:
        lines, opening, instruction = _numerical(answer), "{#", text.instruction
        if answer.tolerance:
            instruction += " " + escape(_("Type a decimal number, not a fraction."))
    parts = (escape(figure_in_words(problem)), text.prompt, instruction)
    stem = "".join(f"<p>{part}</p>" for part in parts if part)
    name = f"{number} {kind_title(question.kind.name)}"
    return (
        f"// {question.kind.name}, seed {question.seed}\n"
        f"::{escaped(name)}::[html]{escaped(stem)}{opening}\n"
        + "".join(f"\t{line}\n" for line in lines)
        + f"\t####{escaped(solution)}\n}}\n"
    )


def _numerical(answer: Numbers) -> Iterator[str]:
    tolerance = decimal(answer.tolerance)
    yield f"=%100%{decimal(answer.values[0])}:{tolerance}"
    for slip, (value,) in answer.slips.items():
        yield f"=%0%{decimal(value)}:{tolerance}{_feedback(slip)}"


def _one_of(answer: Choices) -> Iterator[str]:
    for i, option in enumerate(answer.options):
        sign = "=" if i == answer.right else "~"
        yield f"{sign}{escaped(HTML.write(option))}{_feedback(answer.slips.get(i))}"


def _several_of(answer: Nodes, graph: Graph) -> Iterator[str]:
    for node, label in enumerate(graph.labels):
        yield f"~%{node_grade(answer, node)}%{escaped(escape(label))}"


def _rows(answer: Numbers, random: Random) -> Choices:
    """GIFT has one box a question, so a row is chosen among those that the slips lead to."""

    def row(values: Sequence[float]) -> str:
        return ", ".join(
            f"{name}: {written(x)}" for name, x in zip(answer.labels, values, strict=True)
        )

    wrong = [(row(values), slip) for slip, values in answer.slips.items()]
    return choices(random, row(answer.values), wrong)


def _feedback(slip: str | None) -> str:
    return f"#{escaped(escape(slip_words(slip)))}" if slip else ""
