"""Moodle XML, with a category for each kind: https://docs.moodle.org/en/Moodle_XML_format"""

import re
from base64 import b64encode
from html import escape

from gcn_core.questions.question import Choices, Kind, Nodes, Numbers, within
from gcn_lab.quiz.banks import Bank
from gcn_lab.quiz.exports.items import Item, feedback, items
from gcn_lab.quiz.exports.markup import compact, decimal, node_grade, templates
from gcn_lab.quiz.settings import TOPIC_TITLES
from gcn_lab.quiz.wording import kind_title
from gcn_lab.state.language import _

DRAWING = "q.svg"  # each question has its own folder


def as_moodle_xml(bank: Bank) -> bytes:
    categories = [(_category(kind), [*map(_question, items(bank[kind]))]) for kind in bank]
    template = templates.get_template("moodle.xml.jinja")
    xml = compact(template.render(categories=categories, drawing=DRAWING))
    return xml.replace("&#34;", '"').replace("&gt;", ">").encode()  # in text, they need no escape


def _category(kind: Kind) -> str:
    names = "GCN Lab", _(TOPIC_TITLES[kind.topic]), kind_title(kind.name)
    return "/".join(name.replace("/", "//") for name in names)


def _question(item: Item) -> dict[str, object]:
    """`answers` holds each one's grade in percent, its text and its feedback."""
    answer, form, boxes, solution = item.answer, "multichoice", "", item.solution
    if isinstance(answer, Choices):
        answers = [("100" if o.right else "0", o.text, o.feedback) for o in item.options]
    elif isinstance(answer, Nodes):
        answers = [(node_grade(answer, i), o.text, "") for i, o in enumerate(item.options)]
    elif answer.labels:
        form, answers, solution = "cloze", [], solution + item.slip_list
        boxes = "<br>".join(f"{escape(x)}: {_box(answer, i)}" for i, x in enumerate(answer.labels))
    else:
        form, answers = "numerical", [("100", decimal(answer.values[0]), "")]
        answers += [("0", decimal(x), feedback(slip)) for slip, (x,) in answer.slips.items()]
    return {
        "item": item,
        "type": form,
        "stem": item.stem(f"@@PLUGINFILE@@/{DRAWING}", item.instruction, boxes),
        "file": b64encode(item.drawing.encode()).decode(),
        "solution": solution,
        "answers": answers,
        "single": isinstance(answer, Choices),
        "tolerance": decimal(answer.tolerance) if isinstance(answer, Numbers) else "",
    }


def _box(answer: Numbers, place: int) -> str:
    """Moodle marks each box alone, so a box names a slip only if no other gives that entry."""
    tolerance, rows = decimal(answer.tolerance), [answer.values, *answer.slips.values()]
    alternatives = [f"={decimal(answer.values[place])}:{tolerance}"]
    for slip, values in answer.slips.items():
        if sum(within([values[place]], [row[place]], 2 * answer.tolerance) for row in rows) == 1:
            said = re.sub("[~#}]", lambda sign: f"&#{ord(sign[0])};", feedback(slip))
            alternatives.append(f"%0%{decimal(values[place])}:{tolerance}#{said}")
    return f"{{1:NUMERICAL:{'~'.join(alternatives)}}}"
