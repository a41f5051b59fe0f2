"""Readers of Moodle XML and of QTI that share no code with the exports, and mark as the systems do.

They follow Moodle's question/format/xml and question/type/multianswer, and Canvas's
gems/plugins/qti_exporter.
"""

import io
import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from html import unescape
from urllib.parse import unquote
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

# Moodle refuses a file that holds a grade outside its list. These are the list's even shares.
MOODLE_SHARES = {100, 50, 33.33333, 25, 20, 16.66667, 14.28571, 12.5, 11.11111, 10}
NUMBER = r"-?\d+\.?\d*"


@dataclass
class Read:
    type: str
    name: str
    stem: str
    drawing: bytes | None
    options: list[str]
    solution: str
    # From typed texts or options' numbers, to the share of the mark and the feedback shown.
    mark: Callable[[list], tuple[float, str]]


def shown(html):
    return unescape(re.sub("<[^>]+>", "", html or ""))


def _drawing(stem, files):
    sources = re.findall(r'<img src="([^"]+)" alt="[^"]+">', stem)
    assert len(sources) == stem.count("<img") <= 1
    return files[unquote(sources[0])] if sources else None


def _first_match(alternatives, typed):
    for grade, value, tolerance, said in alternatives:
        if abs(float(typed) - float(value)) <= float(tolerance) + 1e-9:
            return grade, said
    return 0, ""


def _cloze_boxes(stem):
    alternative = re.compile(f"(=|%0%)({NUMBER}):({NUMBER})(?:#(.+))?")
    return [
        [
            (sign == "=", value, tolerance, shown(said))
            for sign, value, tolerance, said in (
                alternative.fullmatch(part).groups() for part in box.split("~")
            )
        ]
        for box in re.findall(r"\{1:NUMERICAL:([^}]+)\}", stem)
    ]


def _moodle_question(node):
    form, stem = node.get("type"), node.findtext("questiontext/text")
    answers, solution = node.findall("answer"), shown(node.findtext("generalfeedback/text"))
    grades = [float(answer.get("fraction")) for answer in answers]
    assert {abs(grade) for grade in grades} <= MOODLE_SHARES | {0}
    texts = [answer.findtext("text") for answer in answers]
    said = [shown(answer.findtext("feedback/text")) for answer in answers]

    def mark(response):
        if form == "multichoice":
            assert node.findtext("single") == "false" or len(response) == 1
            share = round(max(0, sum(grades[i] for i in response)) / 100, 4)
            overall = {0: "incorrect", 1: "correct"}.get(share, "partiallycorrect")
            overall = shown(node.findtext(f"{overall}feedback/text"))
            return share, overall + "".join(said[i] for i in response)
        tolerances = [answer.findtext("tolerance") for answer in answers]
        single = list(zip([g / 100 for g in grades], texts, tolerances, said, strict=True))
        boxes = {"cloze": _cloze_boxes(stem), "numerical": [single]}[form]
        marks = [_first_match(box, typed) for box, typed in zip(boxes, response, strict=True)]
        return sum(m[0] for m in marks) / len(marks), "".join(m[1] for m in marks)

    files = {
        f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}": b64decode(file.text)
        for file in node.findall("questiontext/file")
    }
    options = list(map(shown, texts)) if form == "multichoice" else []
    name = node.findtext("name/text")
    return Read(form, name, shown(stem), _drawing(stem, files), options, solution, mark)


def read_moodle(data):
    """Each category's path, with its questions."""
    categories = {}
    for node in fromstring(data).findall("question"):
        if node.get("type") == "category":
            questions = categories.setdefault(node.findtext("category/text"), [])
        else:
            questions.append(_moodle_question(node))
    return categories


def _holds(condition, chosen):
    (test,) = condition
    return {"other": True, "varequal": test.text in chosen}[test.tag]


def _canvas_question(item, files):
    fields = {
        f.findtext("fieldlabel"): f.findtext("fieldentry") for f in item.iter("qtimetadatafield")
    }
    form, stem = fields["question_type"], item.findtext("presentation/material/mattext")
    said = {f.get("ident"): shown(f.findtext(".//mattext")) for f in item.findall("itemfeedback")}
    assert {link.get("linkrefid") for link in item.iter("displayfeedback")} <= set(said)
    labels = item.findall(".//render_choice/response_label")
    assert len({label.get("ident") for label in labels}) == len(labels)
    solution = said.pop("general_fb")

    def mark(response):
        share, notes = 0, ""
        if form == "numerical_question":  # every range counts as right, whatever score it sets
            ranges = [[float(end.text) for end in both] for both in item.findall(".//or/and")]
            share = any(low <= float(response[0]) <= high for low, high in ranges)
        elif form == "fill_in_multiple_blanks_question":  # and so does every label of a blank
            blanks = [
                item.findall(f".//response_lid[@ident='response_{name}']//response_label//mattext")
                for name in re.findall(r"\[(\w+)\]", stem)
            ]
            pairs = zip(response, blanks, strict=True)
            share = sum(typed in [t.text for t in texts] for typed, texts in pairs) / len(blanks)
        else:  # Canvas marks ticked boxes by a rule of its own, whatever the file says
            assert (form, len(response)) == ("multiple_choice_question", 1)
            chosen = [labels[i].get("ident") for i in response]
            for rule in item.iter("respcondition"):
                if _holds(rule.find("conditionvar"), chosen):
                    share += float(rule.findtext("setvar", 0)) / 100
                    links = [link.get("linkrefid") for link in rule.findall("displayfeedback")]
                    notes += "".join(said[x] for x in links if not x.startswith("general"))
        return share, notes + (said.get("general_incorrect_fb", "") if share < 1 else "")

    options = (
        [shown(x.findtext(".//mattext")) for x in labels] if form.startswith("multiple") else []
    )
    return Read(
        form, item.get("title"), shown(stem), _drawing(stem, files), options, solution, mark
    )


def read_qti(data):
    """Each group's title, with the questions of which it draws one."""
    with ZipFile(io.BytesIO(data)) as archive:
        content = {name: archive.read(name) for name in archive.namelist()}
    manifest = fromstring(content.pop("imsmanifest.xml"))
    listed = {
        resource.find("{*}file").get("href"): resource.get("type")
        for resource in manifest.findall(".//{*}resource")
    }
    assert set(listed) == set(content)
    files = {f"$IMS-CC-FILEBASE$/{p}": content[p] for p in listed if listed[p] == "webcontent"}
    (quiz,) = (fromstring(content[p]) for p in listed if listed[p] == "imsqti_xmlv1p2")
    for node in quiz.iter():
        namespace, node.tag = node.tag.split("}")
        assert namespace == "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
    idents = [node.get("ident") for node in quiz.iter() if node.tag in ("item", "section")]
    assert len(set(idents)) == len(idents)
    groups = quiz.findall("assessment/section/section")
    assert {g.findtext("selection_ordering/selection/selection_number") for g in groups} == {"1"}
    return {g.get("title"): [_canvas_question(i, files) for i in g.findall("item")] for g in groups}
