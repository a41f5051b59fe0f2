"""A question as a course system shows it. Every text here is HTML."""

import hashlib
from dataclasses import dataclass
from html import escape

from gcn_core.questions.question import Choices, Nodes, Numbers, Problem, Question
from gcn_lab.quiz.exports.drawings import svg_file
from gcn_lab.quiz.exports.markup import HTML, slips_spelled
from gcn_lab.quiz.wording import figure_in_words, kind_title, slip_words, words
from gcn_lab.state.language import _


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    feedback: str = ""


@dataclass(frozen=True)
class Item:
    name: str  # plain text; it must not hold the seed, from which the answer follows
    answer: Numbers | Choices | Nodes
    prompt: str
    instruction: str
    options: list[Option]
    hint: str
    solution: str
    slip_list: str  # for a format that cannot tell which slip was made
    drawing: str  # SVG
    description: str

    @property
    def file_name(self) -> str:
        return f"{hashlib.sha256(self.drawing.encode()).hexdigest()[:16]}.svg"

    def stem(self, source: str, *more: str) -> str:
        """`source` is how the format refers to the drawing."""
        image = f'<img src="{source}" alt="{self.description}">'
        return "<br><br>".join(filter(None, (self.prompt, self.drawing and image, *more)))


def items(variants: list[Question]) -> list[Item]:
    digits = len(str(len(variants)))
    return [_item(f"{i:0{digits}}", asked) for i, asked in enumerate(variants, 1)]


def feedback(slip: str | None) -> str:
    return escape(slip_words(slip)) if slip else ""


def _item(number: str, asked: Question) -> Item:
    problem, text = asked.problem, words(asked, HTML)
    answer, instruction = problem.answer, text.instruction
    if isinstance(answer, Numbers) and answer.tolerance:
        instruction += " " + escape(_("Type a decimal number, not a fraction."))
    return Item(
        name=f"{kind_title(asked.kind.name)} {number}",
        answer=answer,
        prompt=text.prompt,
        instruction=instruction,
        options=_options(problem),
        hint=text.hint,
        solution=text.solution,
        slip_list="" if isinstance(answer, Choices) else slip_list(problem),
        drawing=svg_file(problem),
        description=escape(figure_in_words(problem)),
    )


def _options(problem: Problem) -> list[Option]:
    answer = problem.answer
    if isinstance(answer, Choices):
        return [
            Option(HTML.write(option), i == answer.right, feedback(answer.slips.get(i)))
            for i, option in enumerate(answer.options)
        ]
    if isinstance(answer, Nodes) and problem.example:
        labels = problem.example.graph.labels
        return [Option(escape(label), i in answer.nodes) for i, label in enumerate(labels)]
    return []


def slip_list(problem: Problem) -> str:
    lines = (
        _("If you answered {response}: {feedback}", response=response, feedback=slip_words(slip))
        for response, slip in slips_spelled(problem)
    )
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
