"""A student's result file. It holds their responses and no marks, so a teacher marks it afresh."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from gcn_core.errors import GraphError
from gcn_core.questions.marking import Mark, mark
from gcn_core.questions.question import Question
from gcn_core.readers.text import decode
from gcn_lab.quiz.catalogue import SEEDS, plan, quiz

FORMAT, VERSION = "gcn-lab-result", 2
LONGEST_TEST = 50
LONGEST_NAME = 80
MOST_SITTINGS = 10**6


@dataclass(frozen=True)
class Paper:
    """What a class link fixes."""

    topics: tuple[str, ...]  # none means all
    level: int  # 0 means any
    count: int
    seed: int
    variants: bool  # if so, each student's name changes the numbers
    edition: int = 1

    def questions(self, name: str, sitting: int = 1) -> list[Question]:
        """A retake has the student's own numbers, even if the first sitting had the class's."""
        variant = name if self.variants or sitting > 1 else ""
        return quiz(self.count, self.seed, self.topics, self.level, variant, self.edition, sitting)


@dataclass(frozen=True)
class Sitting:
    paper: Paper
    name: str
    responses: tuple[tuple[str, ...], ...]  # empty where a question was skipped
    number: int = 1  # 2 is the first retake

    def marked(self) -> list[tuple[Question, Mark]]:
        questions = self.paper.questions(self.name, self.number)
        return [(q, _mark_or_blank(q, r)) for q, r in zip(questions, self.responses, strict=True)]


def _mark_or_blank(question: Question, response: tuple[str, ...]) -> Mark:
    try:
        return mark(question, response)
    except GraphError:
        return Mark(right=False)


def result_text(sitting: Sitting) -> str:
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, **asdict(sitting)}
    document["sitting"] = document.pop("number")
    return json.dumps(document, ensure_ascii=False)


def read_result(text: str | bytes) -> Sitting:
    try:
        document = json.loads(text if isinstance(text, str) else decode(text))
    except (ValueError, RecursionError) as error:
        raise GraphError("This file is cut off, or is not a result file.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise GraphError("This is not a GCN Lab result file.")
    if document.get("version") == 1:  # it knew no retakes
        document |= {"version": 2, "sitting": 1}
    if document.get("version") != VERSION:
        raise GraphError(
            "This result file has format version {version}. Update GCN Lab to open it.",
            version=str(document.get("version"))[:20],
        )
    paper, name, responses, number = map(document.get, ("paper", "name", "responses", "sitting"))
    if not (
        isinstance(paper, dict)
        and _is_paper(paper)
        and isinstance(name, str)
        and _are_texts([name])
        and len(name) <= LONGEST_NAME
        and isinstance(responses, list)
        and len(responses) == paper["count"]
        and all(map(_are_texts, responses))
        and type(number) is int
        and 1 <= number <= MOST_SITTINGS
    ):
        raise GraphError("This result file is damaged.")
    paper["topics"] = tuple(paper["topics"])
    found = Paper(**paper)
    plan(found.count, found.seed, found.topics, found.level, found.edition)  # refuses unknown ones
    return Sitting(found, name, tuple(map(tuple, responses)), number)


def _is_paper(paper: dict[str, Any]) -> bool:
    types = {"topics": list, "level": int, "count": int, "seed": int, "variants": bool}
    return (
        {key: type(value) for key, value in ({"edition": 1} | paper).items()}
        == types | {"edition": int}
        and _are_texts(paper["topics"])
        and 1 <= paper["count"] <= LONGEST_TEST
        and 0 <= paper["seed"] < SEEDS
    )


def _are_texts(values: Any) -> bool:
    """JSON can spell half of a surrogate pair, which no page or file can hold."""
    return isinstance(values, list) and all(
        isinstance(text, str) and text == text.encode(errors="replace").decode() for text in values
    )
