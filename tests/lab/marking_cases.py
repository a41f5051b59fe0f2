"""The one table to which both markers are held: the server's, and the static site's."""

import math

from gcn_core.questions.question import Choices, Nodes, Problem, Question, number, numbers
from gcn_lab.quiz.catalogue import KINDS

READ = [
    *[(t, 0.408) for t in (".408", "0,408", "０．４０８", "0。408", " = 40.8% ", "4.08e-1")],
    *[
        (t, 6**-0.5)
        for t in ("1/sqrt(6)", "1/√6", "１／√（２×３）", "6^-0.5", "SQRT 6/6", "1/根号6")
    ],
    ("1/6", 1 / 6),
    ("½", 0.5),
    ("1½", 1.5),
    ("√¼", 0.5),
    ("10⁴", 10_000),
    ("2⁻¹", 0.5),
    ("1,414", 1.414),
    (r"-\frac{1}{2\sqrt{3}}", -1 / math.sqrt(12)),
    ("1/np.sqrt(2)", 1 / math.sqrt(2)),
    ("1/2√3", 1 / math.sqrt(12)),
    ("−0.5²", -0.25),
    ("(1-1.5)**3", -0.125),
    ("1/3 + 2/√6", 1 / 3 + 2 / math.sqrt(6)),
]
UNREADABLE = ("abs(1)", "1/0", "√-1", "1 2", "(1", "1,2,3", "nan", "0^-1", "(-1)^.5", "1+", "0x10")
HINTED = [
    *[(text, "could not be read") for text in UNREADABLE],
    *[(text, "too large") for text in ("9^9^9^9", "1e999", "1e999-1e999")],
    ("9" * 10_000, "too long"),
]

ONE = number(2.2997, 0.02, {"average": 2, "early": 3.8284, "too-close": 2.31})
ROW = numbers([0.5, 0.25], 0.01, {"swapped": [0.25, 0.5]}, ["a", "b"])
CHOICE = Choices(("a", "b", "c"), 1, {2: "slip"})
NODES = Nodes(frozenset({0, 3}), {"short": frozenset({0})})
RIGHT, WRONG = "right", "wrong"
# An answer, a response, and the verdict: RIGHT, WRONG, a slip's name, or the start of a hint.
MARKED = [
    *[(number(value, 1e-6, {}), [text], RIGHT) for text, value in READ],
    (ONE, ["2.3"], RIGHT),
    (ONE, ["2.3197"], RIGHT),
    (ONE, ["2.325"], WRONG),
    (ONE, ["1+2√2"], "early"),
    (ONE, [" "], "Fill in"),
    (ROW, ["1/2", "25%"], RIGHT),
    (ROW, ["1/4", "1/2"], "swapped"),
    (ROW, ["1/2", "1/2"], WRONG),
    (ROW, ["1/2"], "Fill in"),
    (CHOICE, ["1"], RIGHT),
    (CHOICE, ["2"], "slip"),
    (CHOICE, ["0"], WRONG),
    (CHOICE, ["1", "2"], WRONG),
    (CHOICE, [], "Choose an answer"),
    (NODES, ["3", "0"], RIGHT),
    (NODES, ["0"], "short"),
    (NODES, ["0", "1", "3"], WRONG),
    (NODES, ["x"], "Choose an answer"),
]


def asking(answer):
    return Question(KINDS["entry"], 0, Problem(answer, {}))
