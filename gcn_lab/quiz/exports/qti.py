"""QTI 1.2 as Canvas itself writes it: one quiz, which draws a question from each kind's group.

Canvas counts every numeric answer that it imports as right. So a slip's number must never be
a condition: it is listed in the feedback on a wrong answer.

Canvas takes off only one right tick's share for each wrong one, so ticking every node would pay.
Nodes are therefore chosen as one list, among those that the slips lead to.
"""

import hashlib
import io
import re
from dataclasses import replace
from html import escape
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gcn_core.questions.question import Nodes, Numbers, Question, choices, within
from gcn_core.questions.sketches import names
from gcn_lab.quiz.banks import Bank
from gcn_lab.quiz.exports.items import Item, items
from gcn_lab.quiz.exports.markup import decimal, slips_spelled, templates
from gcn_lab.quiz.wording import kind_title
from gcn_lab.state.language import _, current_language

DRAWINGS = "gcn-lab"
FILES = f"%24IMS-CC-FILEBASE%24/{DRAWINGS}"
PLACES = 4  # as many as Canvas shows


def as_qti(bank: Bank) -> bytes:
    """A zip file. Canvas replaces what has the same identifier, so each bank has its own."""
    seeds = [(kind.name, [asked.seed for asked in bank[kind]]) for kind in bank]
    ident = "g" + hashlib.sha256(repr((current_language.get(), seeds)).encode()).hexdigest()[:24]
    groups = [(kind_title(kind.name), items([*map(_without_ticks, bank[kind])])) for kind in bank]
    drawings = {
        f"{DRAWINGS}/{item.file_name}": item.drawing
        for _title, variants in groups
        for item in variants
        if item.drawing
    }
    parts = {
        "ident": ident,
        "title": f"GCN Lab · {_('Quiz')}",
        "groups": [(title, [*map(_question, variants)]) for title, variants in groups],
        "drawings": drawings,
    }
    documents = {
        "imsmanifest.xml": "qti-manifest.xml.jinja",
        f"{ident}/{ident}.xml": "qti.xml.jinja",
        f"{ident}/assessment_meta.xml": "qti-settings.xml.jinja",
    }
    files = {path: templates.get_template(name).render(parts) for path, name in documents.items()}
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, text in (files | drawings).items():
            entry = ZipInfo(path)  # with no date, so that a seed always gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return packed.getvalue()


def _without_ticks(asked: Question) -> Question:
    problem = asked.problem
    if not isinstance(problem.answer, Nodes):
        return asked
    assert problem.example
    right = names(problem.example.graph, problem.answer.nodes)
    lists = choices(Random(asked.seed), right, slips_spelled(problem))
    return replace(asked, problem=replace(problem, answer=lists))


def _question(item: Item) -> dict[str, object]:
    answer = item.answer
    shared = {"item": item, "stem": item.stem(f"{FILES}/{item.file_name}", item.instruction)}
    if not isinstance(answer, Numbers):
        return shared | {"type": "multiple_choice_question"}
    if answer.labels:
        return shared | _row(item, answer)
    value = round(answer.values[0], PLACES)
    bounds = [decimal(value + side * answer.tolerance, PLACES) for side in (0, -1, 1)]
    return shared | {"type": "numerical_question", "bounds": bounds}


def _row(item: Item, answer: Numbers) -> dict[str, object]:
    """A blank is compared as text, so it lists the ways to write a number that is close enough."""
    rounding = escape(_("Round to two decimal places.")) if answer.tolerance else item.instruction
    boxes = "<br>".join(f"{escape(label)}: [box{i}]" for i, label in enumerate(answer.labels, 1))
    return {
        "type": "fill_in_multiple_blanks_question",
        "stem": item.stem(f"{FILES}/{item.file_name}", rounding, boxes),
        "blanks": [_spellings(value, answer.tolerance) for value in answer.values],
    }


def _spellings(value: float, tolerance: float) -> list[str]:
    steps = range(-round(100 * tolerance), round(100 * tolerance) + 1)
    near = (round(value, 2) + step / 100 for step in sorted(steps, key=abs))
    texts = [
        text
        for x in near
        if within([x], [value], tolerance)
        for text in (decimal(x, 2), f"{x:z.2f}")
    ]
    texts += [f"{value:z.{places}f}" for places in (3, 4)]
    if within([round(value, 1)], [value], tolerance):
        texts.append(f"{value:z.1f}")
    return list(dict.fromkeys([*texts, *(re.sub(r"^(-?)0\.", r"\1.", text) for text in texts)]))
