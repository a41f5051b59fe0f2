"""The worksheet and its key, in a browser with no server."""

from dataclasses import replace

import pytest

from gcn_core.questions.question import Choices, Nodes
from gcn_lab.quiz.catalogue import KINDS, question
from gcn_lab.quiz.exports import answer_key, worksheet
from gcn_lab.quiz.wording import Style, words
from gcn_lab.state.language import LANGUAGES, current_language

A4_TEXT_WIDTH, LETTER_TEXT_HEIGHT = 658, 935  # the smaller of each, in CSS pixels
CELLS_ONLY = Style(str, lambda matrix: "".join(map("".join, matrix.rows)))
DRAWN_EDGES = """svg => {
  const names = svg.querySelector("text");
  const nameAt = (x, y) => names.textContent[names.getCharNumAtPosition(new DOMPoint(x, y))];
  const lines = svg.querySelector("path").getAttribute("d").split("M").slice(1);
  return lines.map((line) => line.split(" "))
    .map(([x1, y1, x2, y2]) => [nameAt(x1, y1), nameAt(x2, y2)]).filter(([a, b]) => a !== b);
}"""


@pytest.fixture(scope="module")
def questions():
    return [question(kind, 2) for kind in KINDS]


@pytest.fixture
def sheet(browser):
    viewport = {"width": A4_TEXT_WIDTH, "height": LETTER_TEXT_HEIGHT}
    with browser.new_context(offline=True, viewport=viewport) as context:
        page = context.new_page()
        page.emulate_media(media="print")
        yield page


@pytest.fixture(params=LANGUAGES)
def language(request):
    before = current_language.set(request.param)
    yield request.param
    current_language.reset(before)


@pytest.mark.parametrize("document", [worksheet, answer_key])
def test_a_document_needs_nothing_else_and_each_question_fits_a_page(
    sheet, questions, language, document
):
    requests = []
    sheet.on("request", lambda request: requests.append(request.url))
    sheet.set_content(document(questions))
    assert requests == []
    assert sheet.locator("script").count() == 0
    assert sheet.locator("html").get_attribute("lang") == language
    assert sheet.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH
    for asked, section in zip(questions, sheet.locator("section").all(), strict=True):
        text = words(asked, CELLS_ONLY)
        assert text.prompt in section.text_content()
        assert (text.solution in section.text_content()) == (document is answer_key)
        assert section.bounding_box()["height"] < LETTER_TEXT_HEIGHT
        assert section.evaluate("part => getComputedStyle(part).breakInside") == "avoid"


def test_a_drawing_has_its_questions_edges_and_values(sheet, questions):
    drawn = [asked for asked in questions if asked.problem.example]
    sheet.set_content(worksheet(drawn))
    for asked, svg in zip(drawn, sheet.locator("svg").all(), strict=True):
        graph = asked.problem.example.graph
        edges = [[graph.labels[i], graph.labels[j]] for i, j in graph.edges.tolist()]
        assert svg.evaluate(DRAWN_EDGES) == edges
        values = svg.locator("g text").all_text_contents()
        assert tuple(map(int, values)) == (asked.problem.values or ())


def test_the_curves_read_off_the_axis_are_the_runs_accuracies(sheet):
    asked = question("read-plot", 0)
    sheet.set_content(worksheet([asked]))
    zero, full = (
        float(sheet.locator("svg text").get_by_text(share, exact=True).first.get_attribute("y"))
        for share in ("0", "100")
    )
    lines = sheet.locator("polyline").all()
    for curve, line in zip(asked.problem.curves.values(), lines, strict=True):
        heights = line.evaluate("line => [...line.points].map((point) => point.y)")
        assert [(y - zero) / (full - zero) for y in heights] == pytest.approx(curve, abs=1e-3)


def with_another_answer(asked):
    answer = asked.problem.answer
    if isinstance(answer, Choices):
        other = replace(answer, right=(answer.right + 1) % len(answer.options), slips={})
    elif isinstance(answer, Nodes):
        other = Nodes(answer.nodes ^ {0}, {})
    else:
        other = replace(answer, values=tuple(value + 1 for value in answer.values), slips={})
    return replace(asked, problem=replace(asked.problem, answer=other))


def test_the_worksheet_does_not_depend_on_the_answers_but_the_key_does(questions):
    for asked in questions:
        other = with_another_answer(asked)
        assert worksheet([asked]) == worksheet([other])
        assert answer_key([asked]) != answer_key([other])
