"""A room's votes, for a spreadsheet."""

import csv
import io
from collections.abc import Mapping

from gcn_lab.export.matrices import spreadsheet_text
from gcn_lab.present.lecture import Lecture

COLUMNS = ("step", "headline", "question", "option", "text", "right", "first_vote", "second_vote")


def tallies_csv(lecture: Lecture, tallies: Mapping[tuple[int, int, int], int]) -> bytes:
    """A row for each option of each question. A vote in which nobody took part is left blank."""

    def cell(words: str) -> str:
        return spreadsheet_text(lecture.markup.plain(words))

    held = {(step, round_) for step, round_, _option in tallies}
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS)
    for number, step in enumerate(lecture.steps, 1):
        if not (question := step.question):
            continue
        asked = [number, cell(step.headline), cell(question.prompt)]
        for i, option in enumerate(question.options):
            counts = [tallies.get((number, r, i), 0) if (number, r) in held else "" for r in (1, 2)]
            is_right = int(i == question.right)
            writer.writerow([*asked, i + 1, cell(option), is_right, *counts])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads Chinese
