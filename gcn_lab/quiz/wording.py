"""A question in the student's language."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

import torch

from gcn_core.questions.question import Choices, Matrix, Numbers, Phrase, Problem, Question, Text
from gcn_core.questions.sketches import listed, names, written
from gcn_core.readers.document import document_text
from gcn_core.readers.loaded import Loaded
from gcn_lab.state.language import _, current_language
from gcn_lab.state.link_form import link_form
from gcn_lab.state.texts import FIGURE, lesson_section


@dataclass(frozen=True)
class Style:
    """How a format writes plain text and matrices."""

    text: Callable[[str], str]
    matrix: Callable[[Matrix], str]

    def write(self, text: Text) -> str:
        if isinstance(text, Matrix):
            return self.matrix(text)
        return self.text(phrase(text.key) if isinstance(text, Phrase) else text)


PLAIN = Style(str, lambda matrix: f"[{'; '.join(' '.join(row) for row in matrix.rows)}]")


@dataclass(frozen=True)
class Words:
    title: str
    prompt: str
    instruction: str  # how to answer, with the tolerance
    options: tuple[str, ...]
    hint: str
    answer: str
    solution: str


def phrase(key: str) -> str:
    return lesson_section("quiz-phrases", key)


def slip_words(slip: str) -> str:
    return lesson_section("quiz-slips", slip)


def kind_title(kind: str) -> str:
    return lesson_section("quiz-questions", f"{kind}-title")


def words(question: Question, style: Style = PLAIN) -> Words:
    problem, kind = question.problem, question.kind.name
    details = {**problem.details, "answer": _answer(problem)}

    def section(name: str) -> str:
        parts = FIGURE.split(lesson_section("quiz-questions", name))  # text, figure, text, ...
        return "".join(
            style.write(details[part] if i % 2 else part) for i, part in enumerate(parts)
        )

    options = problem.answer.options if isinstance(problem.answer, Choices) else ()
    return Words(
        title=style.write(kind_title(kind)),
        prompt=section(kind),
        instruction=style.write(_instruction(problem)),
        options=tuple(map(style.write, options)),
        hint=section(f"{kind}-hint"),
        answer=style.write(details["answer"]),
        solution=section(f"{kind}-solution"),
    )


def _answer(problem: Problem) -> Text:
    answer = problem.answer
    if isinstance(answer, Numbers):
        return ", ".join(map(written, answer.values))
    if isinstance(answer, Choices):
        return answer.options[answer.right]
    assert problem.example
    return names(problem.example.graph, answer.nodes)


def _instruction(problem: Problem) -> str:
    if not isinstance(problem.answer, Numbers):
        return ""
    if not problem.answer.tolerance and problem.answer.labels:
        return _("The answers are whole numbers.")
    if not problem.answer.tolerance:
        return _("The answer is a whole number.")
    return _("Within {tolerance} counts as right.", tolerance=written(problem.answer.tolerance))


def figure_in_words(problem: Problem) -> str:
    """What the question's picture shows, for a screen reader or a format with no pictures."""
    parts = []
    if problem.example:
        graph = problem.example.graph
        edges = ", ".join(f"{graph.labels[i]}–{graph.labels[j]}" for i, j in graph.edges.tolist())
        parts.append(
            _("Nodes: {nodes}. Edges: {edges}.", nodes=", ".join(graph.labels), edges=edges)
        )
        if problem.values:
            parts.append(_("Values: {values}.", values=listed(graph, problem.values)))
    for key, curve in problem.curves.items():
        shares = ", ".join(f"{share:.0%}" for share in curve[::10])
        parts.append(
            _("Accuracy on {nodes}, every 10 epochs: {shares}.", nodes=phrase(key), shares=shares)
        )
    return " ".join(parts)


def stage_link(problem: Problem) -> str:
    """The address, relative to the lab's, that shows this very case."""
    link = dict(problem.link) | {"lang": current_language.get()}
    if problem.example:
        # The question's one value is feature 1. Feature 2 is 0 everywhere.
        features = (
            None if problem.values is None else torch.tensor(problem.values).double()[:, None]
        )
        places = problem.example.positions.double().round(decimals=2)
        loaded = Loaded(problem.example.graph, features=features, positions=places)
        link |= {"graph": "own", "g": link_form(document_text(loaded))}
    return f"{problem.page}?{urlencode(link)}"
