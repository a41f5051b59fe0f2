"""Is a response right, and if not, which known slip explains it?"""

from collections.abc import Sequence
from dataclasses import dataclass

from gcn_core.errors import GraphError
from gcn_core.numerals import read_number
from gcn_core.questions.question import Choices, Numbers, Question, within

# As given, so that it can be saved and marked again: typed texts, or an option's or nodes' numbers.
Response = Sequence[str]
LARGEST = 1e9


@dataclass(frozen=True)
class Mark:
    right: bool
    slip: str | None = None


def mark(question: Question, response: Response) -> Mark:
    """Raises GraphError, with a hint, if the response is missing or cannot be read."""
    answer = question.problem.answer
    if isinstance(answer, Numbers):
        if len(response) != len(answer.values) or not all(text.strip() for text in response):
            raise GraphError("Fill in every box first.")
        given = [read_number(text, LARGEST, guess=True) for text in response]
        if within(given, answer.values, answer.tolerance):
            return Mark(right=True)
        matching = (
            s for s, wrong in answer.slips.items() if within(given, wrong, answer.tolerance)
        )
        return Mark(False, next(matching, None))
    if not response or not all(len(text) < 4 and text.isdecimal() for text in response):
        raise GraphError("Choose an answer first.")
    picked = frozenset(map(int, response))
    if isinstance(answer, Choices):
        return Mark(picked == {answer.right}, answer.slips.get(min(picked)))
    matching = (slip for slip, wrong in answer.slips.items() if wrong == picked)
    return Mark(picked == answer.nodes, next(matching, None))
