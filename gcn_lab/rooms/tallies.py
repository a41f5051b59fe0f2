"""A room's votes, as the rows that assets/web/slides/tallies.js keeps and writes as CSV."""

from collections.abc import Iterator, Mapping

from gcn_lab.export.matrices import spreadsheet_text
from gcn_lab.present.lecture import Lecture
from gcn_lab.state.kinds import Spec


def tally_rows(lecture: Lecture, tallies: Mapping[tuple[int, int, int], int]) -> Iterator[Spec]:
    """A row for each option of each question. A vote in which nobody took part has no count."""

    def cell(words: str) -> str:
        return spreadsheet_text(lecture.markup.plain(words))

    held = {(step, round_) for step, round_, _option in tallies}

    def count(step: int, round_: int, option: int) -> int | None:
        return tallies.get((step, round_, option), 0) if (step, round_) in held else None

    for number, step in enumerate(lecture.steps, 1):
        if not (question := step.question):
            continue
        for i, option in enumerate(question.options):
            yield {
                "step": number,
                "headline": cell(step.headline),
                "question": cell(question.prompt),
                "option": i + 1,
                "text": cell(option),
                "right": int(i == question.right),
                "first_vote": count(number, 1, i),
                "second_vote": count(number, 2, i),
            }
