"""A test: its questions, and their review. The browser keeps the answers in between."""

from gcn_core.errors import GraphError
from gcn_lab.quiz.cards import feedback
from gcn_lab.quiz.results import LONGEST_NAME, Sitting, read_result, result_text
from gcn_lab.quiz.settings import TOPIC_TITLES, paper_of
from gcn_lab.state.kinds import Settings, Spec
from gcn_lab.state.language import _
from gcn_lab.views.page import posted


def deal(settings: Settings, body: bytes) -> Spec:
    """The body is the student's name, and which sitting this is."""
    paper, (name, sitting) = paper_of(settings), posted(body, tuple[str, int])
    if paper.variants and not name.strip():
        raise GraphError("Type your name first. It decides which numbers you get.")
    questions = paper.questions(name, sitting)
    return {"questions": [(asked.kind.name, asked.seed) for asked in questions]}


def review(settings: Settings, body: bytes) -> Spec:
    """It is marked from the result file, exactly as the teacher's copy will be."""
    name, responses, sitting = posted(body, tuple[str, tuple[tuple[str, ...], ...], int])
    text = result_text(Sitting(paper_of(settings), name, responses, sitting))
    marks = [feedback(asked, result) for asked, result in read_result(text).marked()]
    score = sum(result["right"] for result in marks)
    heading = _("{score} of {count} right", score=score, count=len(marks))
    return {"heading": heading, "marks": marks, "file": text}


def exam_tool(settings: Settings) -> Spec:
    paper = paper_of(settings)
    words = {
        "about": _(
            "Questions: {count}. You see your marks and the solutions at the end.",
            count=paper.count,
        ),
        "name": _("Your name") if paper.variants else _("Your name, if you will hand this in"),
        "start": _("Start the test"),
        "comeBack": _("To return to a test that you began in this browser, type the same name."),
        "ownTest": _("Make a test of my own"),
        "confirmOwn": _(
            "Leave your class’s test? A test of your own will not count as it. "
            "The class link brings you back, with your answers."
        ),
        "sitting": _("Sitting {number}"),
        "close": _("Close this test"),
        "mine": _("My tests in this browser"),
        "nameless": _("Tests with no name in this browser"),
        "handedIn": _("Test {seed}, sitting {number}: handed in"),
        "unfinished": _("Test {seed}, sitting {number}: unfinished"),
        "erase": _("Delete this sitting"),
        "confirmErase": _(
            "Delete this sitting’s answers and result from this browser? "
            "Only a result file that you have saved will remain."
        ),
        "place": _("Question {number} of {count}"),
        "next": _("Next"),
        "back": _("Back"),
        "handIn": _("Hand in"),
        "unanswered": _("Not answered yet: {numbers}. They will count as wrong."),
        "goTo": _("Go to question {number}"),
        "anyway": _("Hand in anyway"),
        "noDownload": _("No file? Copy the result as text"),
        "asText": _(
            "Send all of this text to your teacher. A chat app such as WeChat may block the file."
        ),
        "save": _("Save the result file"),
        "retake": _("Take it again"),
        "aboutRetake": _(
            "A retake has new numbers, and its result says which sitting it was. "
            "This result stays. On a shared computer, close the test before you go."
        ),
        "skipped": _("You skipped this one."),
        "answered": _("You answered: {response}"),
    }
    return {
        "kind": "exam",
        "paper": vars(paper),
        "longestName": LONGEST_NAME,
        "titles": {topic: _(title) for topic, title in TOPIC_TITLES.items()},
        "words": words,
    }
