"""What the formats share: their templates, wording as HTML, and how answers are spelled."""

import re
from html import escape
from string import ascii_lowercase

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gcn_core.questions.question import Choices, Matrix, Nodes, Numbers, Problem, Question
from gcn_core.questions.sketches import names, written
from gcn_lab.quiz.wording import Style, Words
from gcn_lab.state.paths import ASSETS

templates = Environment(
    loader=FileSystemLoader(ASSETS / "templates" / "quiz"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
# Styled in place, because Moodle imports no style sheet.
TABLE = (
    "display:inline-table;width:auto;vertical-align:middle;margin:.2em;text-align:center;"
    "border-collapse:separate;border-spacing:.6em 0;border:solid;border-width:0 1px;"
    "border-radius:5px"
)


def _table(matrix: Matrix) -> str:
    """HTML lets a cell or a row go without its end tag, which keeps a bank small."""
    rows = ("<tr>" + "".join(f"<td>{escape(x)}" for x in row) for row in matrix.rows)
    return f'<table style="{TABLE}">{"".join(rows)}</table>'


HTML = Style(escape, _table)


def compact(xml: str) -> str:
    """Without the template's line breaks and indents between tags."""
    return re.sub(r">\s+<", "><", xml).strip()


def lettered(number: int, option: str) -> str:
    """Small letters, since capitals name nodes."""
    return f"({ascii_lowercase[number]}) {option}"


def lettered_answer(question: Question, text: Words) -> str:
    answer = question.problem.answer
    return lettered(answer.right, text.answer) if isinstance(answer, Choices) else text.answer


def slips_spelled(problem: Problem) -> list[tuple[str, str]]:
    """The numbers or nodes that each slip leads to, and the slip. Options have their own."""
    answer = problem.answer
    if isinstance(answer, Numbers):
        return [(", ".join(map(written, values)), slip) for slip, values in answer.slips.items()]
    assert isinstance(answer, Nodes)
    assert problem.example
    return [(names(problem.example.graph, at), slip) for slip, at in answer.slips.items()]


def decimal(value: float, places: int = 9) -> str:
    """For another program to read: no exponent, and an ASCII minus."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def node_grade(answer: Nodes, node: int) -> str:
    """In percent, as in Moodle's fixed list. A wrong node cancels all, or ticking all would pay."""
    return decimal(100 / len(answer.nodes), 5) if node in answer.nodes else "-100"
