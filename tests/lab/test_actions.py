"""Quiz cards, tests, pins and downloads as the browser asks for them, well and badly."""

import csv
import io
import json
import re
from urllib.parse import parse_qsl

import pytest

from gcn_lab.quiz.catalogue import KINDS, LATEST_EDITION, question
from gcn_lab.quiz.exports.markup import HTML
from gcn_lab.quiz.wording import words
from gcn_lab.shell.outline import PAGES
from tests.lab.client import decoded, document, refusal_in
from tests.lab.examiner import RIGHT, outcomes
from tests.lab.test_released import released
from tests.support.servers import CHECKOUT

pytestmark = pytest.mark.usefixtures("no_worker")


def sample(name):
    return json.loads((CHECKOUT / "tests/samples" / name).read_bytes())


PINS = {"pins": sample("pins-v1.json")["pins"], "graph": ""}
RESULT = sample("result-v1.json")
GOOD_BODIES = {
    "quiz/check": {"kind": "degree", "seed": 1, "response": ["3"], "quietly": False},
    "quiz/deal": ["Ada", 1],
    "quiz/review": ["Ada", [["3"]], 1],
    "quiz/mark": RESULT,
    "quiz/report": {"scripts": [{"sitting": RESULT, "marks": [True], "mistakes": [["a", "b"]]}]},
    "training/train": "",
    "training/look": "",
    "training/stop": "",
    "training/pins": PINS | {"pins": PINS["pins"][1:]},
    "training/runs-csv": PINS | {"pins": PINS["pins"][1:]},
    "your-graph/take-file": document(),
}
READING_TEXT = ("your-graph/take-link", "present/read-own")
ACTIONS = [f"{slug}/{name}" for slug, page in PAGES.items() for name in page.actions]
UNREADABLE = [b"", b"\xff\xfe\x00", b'{"a": [', b"[" * 100_000, b"null", b"7"]
STRANGE = [None, -1, 1e308, 10**30, "", "\ud800", "http://[", "http://localhost:port", [], {}]


def spoiled(value):
    """Copies in which one part, at any depth, is something else."""
    yield from STRANGE
    if isinstance(value, dict):
        yield from (value | {key: bad} for key in value for bad in spoiled(value[key]))
    elif isinstance(value, list) and value:
        for i in {0, len(value) - 1}:
            yield from ([*value[:i], bad, *value[i + 1 :]] for bad in spoiled(value[i]))


def assert_done_or_explained(reply):
    assert reply.status_code == 200 or len(refusal_in(reply).split()) > 2


@pytest.mark.parametrize("action", [*GOOD_BODIES, *READING_TEXT])
def test_a_body_that_cannot_be_read_is_refused_in_the_visitors_language(lab, action):
    for body in UNREADABLE:
        english, chinese = (refusal_in(lab.post(action, body, lang=x)) for x in ("en", "zh-Hant"))
        assert english.endswith(".")
        assert "。" in chinese


@pytest.mark.slow
@pytest.mark.parametrize(("action", "body"), GOOD_BODIES.items(), ids=list(GOOD_BODIES))
def test_a_body_with_one_strange_part_is_used_or_explained(lab, action, body):
    assert lab.post(action, body, count=1).status_code == 200
    for bad in spoiled(body):
        assert_done_or_explained(lab.post(action, bad, count=1))


def test_a_body_past_the_limit_is_refused(lab):
    reply = lab.post("your-graph/take-file", bytes(64 * 2**20 + 1))
    assert (reply.status_code, "64 MB" in reply.text) == (413, True)


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_makes_of_a_bad_link_what_the_figures_do_or_says_why_it_cannot(lab, action):
    page, body = PAGES[action.partition("/")[0]], GOOD_BODIES.get(action, b"{")
    refused = {setting.name: "?" for setting in page.defaults if not setting.accepts("?")}
    nonsense = lab.post(action, body, **refused)
    assert_done_or_explained(nonsense)
    if action not in GOOD_BODIES:
        assert nonsense.content == lab.post(action, body).content
    for awkward in (
        {"graph": "single", "loops": 0, "rounds": "inf", "node": 9, "data": "own", "count": 1},
        {"graph": "own", "norm": "sum", "swaps": "0-99", "topics": "training", "level": 3},
    ):
        assert_done_or_explained(lab.post(action, body, **awkward))


@pytest.mark.parametrize(
    ("action", "body", "link", "cause"),
    [
        ("quiz/deal", ["Ada", 1], "topics=training&level=3", "Edition 1 has no such"),
        ("quiz/quiz.json", b"", "topics=training&level=3", "Edition 1 has no such"),
        ("quiz/deal", ["", 1], "variants=1", "Type your name"),
        ("quiz/deal", ["\x85", 1], "variants=1", "Type your name"),
        ("quiz/review", ["Ada", [["3"]], 1], "count=2", "damaged"),
        ("quiz/check", {"kind": "riddle", "seed": 1, "response": []}, "", "riddle is not one of"),
        ("training/train", "", "data=own", "no graph of yours"),
        ("training/script", b"", "data=own", "no graph of yours"),
        ("training/stored-csv", b"", "data=own", "own is not one of"),
        ("training/pins", PINS | {"pins": PINS["pins"] * 3}, "", "cannot be read"),
        ("present/lecture-file", b"", "lecture=own", "own is not one of"),
        ("playground/latex", b"", "graph=communities-300", "LaTeX is for up to"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(lab, action, body, link, cause):
    assert cause in refusal_in(lab.post(action, body, **dict(parse_qsl(link))))


@pytest.mark.parametrize("kind", KINDS)
def test_a_questions_figure_holds_neither_its_answer_nor_its_solution(lab, kind):
    asked, header = question(kind, 3), decoded(lab.get("question", kind=kind, seed=3).content)
    text, shown, whole = words(asked, HTML), header["stage"]["question"], repr(header)
    assert (shown["prompt"], tuple(shown["options"])) == (text.prompt, text.options)
    harmless = {"topic", "title", "prompt", "hint", "options", "boxes", "nodes", "instruction"}
    assert shown.keys() == harmless
    assert repr(text.solution)[1:-1] not in whole
    assert not any(f"'{key}':" in whole for key in ("answer", "right", "slips", "solution", "link"))


def test_a_check_gives_the_verdict_and_a_quiet_one_only_whether_it_can_be_read(lab):
    def check(response, **more):
        return lab.ask("quiz/check", {"kind": "degree", "seed": 1, "response": [response]} | more)

    right = str(int(outcomes(question("degree", 1))[RIGHT]))
    assert [check(text)["right"] for text in (right, "99")] == [True, False]
    assert check("99")["solution"].endswith(f"= {right}.</span></span>")
    assert [check(text, quietly=True) for text in (right, "99")] == [{}, {}]
    assert check("many", quietly=True).keys() == check("many").keys() == {"unreadable"}


@pytest.mark.parametrize("edition", [{}, {"edition": 1}])
def test_a_link_of_the_first_edition_or_of_none_deals_the_released_questions(lab, edition):
    pinned = released("class-links")[0]
    dealt = lab.ask("quiz/deal", [pinned["name"], 1], **dict(parse_qsl(pinned["link"])), **edition)
    assert [f"{kind}/{seed}" for kind, seed in dealt["questions"]] == pinned["questions"].split()


def test_new_links_name_the_latest_edition_and_an_unknown_one_gets_a_notice(lab):
    latest, later = {"edition": str(LATEST_EDITION)}, LATEST_EDITION + 1
    assert lab.ask("quiz/arrive")["source"]["fresh"] == latest
    _mode, _break, *choices = lab.figure("quiz", mode="teacher")["controls"]
    choices += lab.figure("class-link")["controls"]
    assert [control["sets"] for control in choices] == [latest] * 5
    assert f"edition={LATEST_EDITION}" in lab.figure("class-link", **latest)["tool"]["query"]
    assert f"edition={later}" in lab.ask("quiz/arrive", edition=later)["notices"][0]


def test_a_review_gives_the_released_marks_and_result_file(lab):
    for pinned in released("results"):
        file = pinned["file"]
        link = file["paper"] | {"topics": ".".join(file["paper"]["topics"]) or "all"}
        review = lab.ask("quiz/review", [file["name"], file["responses"], 1], **link)
        assert [m["right"] for m in review["marks"]] == [
            m == "right" for m in pinned["marks"].split()
        ]
        assert json.loads(review["file"])["responses"] == file["responses"]


def test_version_1_pins_still_open(lab):
    first, second = lab.ask("training/pins", PINS)["table"]
    assert (first["title"], first["cells"]) == (
        "1 · GCN, depth 2",
        ["1", "100.0%", "75.0%", "62.5%"],
    )
    assert second["cells"] == ["0", "25.0%", "50.0%", "12.5%"]
    assert second["details"].endswith("seed 3 · Stopped at epoch 1")
    rows = list(csv.DictReader(io.StringIO(lab.post("training/runs-csv", PINS).text)))
    assert [row["validation_loss"] for row in rows] == ["0.71", "0.62", "0.66", "1.2", "nan"]
    assert [row["status"] for row in rows] == ["finished"] * 3 + ["stopped at epoch 1"] * 2


def test_a_pin_is_of_my_graph_only_while_that_is_the_same_graph(lab):
    def data_title(graph):
        return lab.ask("training/pins", PINS | {"graph": graph})["table"][1]["details"].split(
            " · "
        )[0]

    assert data_title(PINS["pins"][1]["graph"]) == "My graph"
    assert data_title("another") == "An earlier graph of mine"


def test_a_run_past_the_memory_budget_is_refused_on_the_page_and_its_script_is_offered(lab):
    names = list(map(str, range(5000)))
    graph = {"classes": ["x", "y"] * 2500, "positions": [[0, 0]] * 5000, "features": None}
    link = {"data": "own", "own": lab.bring(document(names=names, **graph)), "model": "jk-lstm"}
    assert lab.ask("training/look", "", **link)["canTrain"]
    link |= {"layers": 32, "width": 64}
    shown = lab.ask("training/look", "", **link)
    assert not shown["canTrain"]
    assert shown["problems"] == [refusal_in(lab.post("training/train", "", **link))]
    assert "this page allows 1 GB" in shown["problems"][0]
    assert "LSTM" in lab.post("training/script", **link).text


def test_a_visitor_in_the_queue_is_told_how_long_it_will_take(lab):
    tickets = [lab.ask("training/train", "", seed=seed)["ticket"] for seed in range(120)]
    run = lab.ask("training/look", tickets[-1], seed=119)["run"]
    assert re.fullmatch(r"Waiting for other runs · about \d+ (s|min) left", run["state"])
