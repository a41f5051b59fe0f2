"""A lecture, and the text file that it is read from. docs/lectures.md describes the format."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from gcn_core.errors import GraphError
from gcn_core.readers.text import shortened
from gcn_lab.present.markup import MARKDOWN, PLAIN, Markup
from gcn_lab.present.scene import Scene, read_scene
from gcn_lab.present.sections import (
    BLOCKS,
    FIELD,
    VERBATIM,
    MarkdownSection,
    Part,
    Section,
    split_markdown,
    split_plain,
)
from gcn_lab.state.language import explained
from gcn_lab.state.texts import Question

MOST_BYTES = 200_000
MOST_STEPS = 100
MOST_MINUTES = 180
OPTIONS = range(2, 6)
# The most characters in each field. A slide has to fit one screen.
OPENING_FIELDS = {"title": 100, "version": 10, "objective": 160, "prerequisite": 160}
STEP_FIELDS = {
    **{"title": 100, "link": 4000, "minutes": 10, "text": 200, "notes": 3000},
    **{"question": 200, "option": 80, "answer": 260, "then": 4000, "cover": 20},
}


@dataclass(frozen=True)
class Format:
    split: Callable[[str], list[Part]]
    section: type[Section]
    markup: Markup
    needs_figures: bool

    def fields(self, part: Part, longest: Mapping[str, int]) -> Section:
        """A “Note:” that the slide cannot hold is one for the teacher."""
        heading, lines = part
        typed = self.section(longest, {"title": [heading]})
        try:
            return self._filled(typed, lines)
        except GraphError:
            if typed.note_is_in != "text":
                raise
        return self._filled(self.section(longest, {"title": [heading]}, shows_note=False), lines)

    def _filled(self, typed: Section, lines: list[str]) -> Section:
        for line in lines:
            typed.read(line)
        typed.check()
        for name in typed.fields.keys() - VERBATIM:  # so that a bad formula is found now
            for text in typed.fields[name]:
                (self.markup.block if name in BLOCKS else self.markup.line)(text.strip())
        return typed


FORMATS = {
    "1": Format(split_plain, Section, PLAIN, needs_figures=True),
    "2": Format(split_markdown, MarkdownSection, MARKDOWN, needs_figures=False),
}


@dataclass(frozen=True)
class Step:
    headline: str
    scene: Scene | None
    text: str
    question: Question | None
    revealed: Scene | None  # what the answer shows
    covered: tuple[int, ...]  # the panels, from 1, that would give the answer away
    notes: str
    minutes: float
    note_is_in: str = field(compare=False)  # the field that took a line “Note: …”, if any


@dataclass(frozen=True)
class Lecture:
    title: str
    objectives: tuple[str, ...]
    prerequisites: tuple[str, ...]
    steps: tuple[Step, ...]
    markup: Markup  # of all its words

    @property
    def minutes(self) -> float:
        return sum(step.minutes for step in self.steps)


def refuse_if_large(size: int) -> None:
    if size > MOST_BYTES:
        raise GraphError("A lecture file may have up to {most} KB.", most=MOST_BYTES // 1000)


def read_lecture(text: str) -> Lecture:
    refuse_if_large(len(text))
    form = _format_of(text)
    opening, *steps = form.split(text)
    if not steps:
        raise GraphError("This file has no steps. Begin each one with a line like “## Headline”.")
    if len(steps) > MOST_STEPS:
        raise GraphError("A lecture may have up to {most} steps.", most=MOST_STEPS)
    head = form.fields(opening, OPENING_FIELDS)
    return Lecture(
        head["title"],
        tuple(head.fields.get("objective", ())),
        tuple(head.fields.get("prerequisite", ())),
        tuple(_step(form, number, part) for number, part in enumerate(steps, 1)),
        form.markup,
    )


def _format_of(text: str) -> Format:
    """Before anything else, since a newer file may have fields that are unknown here."""
    _title, opening = split_plain(text)[0]
    named = filter(None, map(FIELD.fullmatch, opening))
    version = next((line[2] for line in named if line[1].lower() == "version"), "1")
    if version not in FORMATS:
        raise GraphError(
            "This lecture has version {found}, and this GCN Lab reads up to version {known}.",
            found=shortened(version),
            known=max(FORMATS),
        )
    return FORMATS[version]


@contextmanager
def _naming_step(number: int, headline: str) -> Iterator[None]:
    try:
        yield
    except GraphError as error:
        raise GraphError(
            "Step {number}, “{headline}”: {problem}",
            number=number,
            headline=shortened(headline),
            problem=explained(error),
        ) from error


def _step(form: Format, number: int, part: Part) -> Step:
    headline = part[0]
    with _naming_step(number, headline):
        typed = form.fields(part, STEP_FIELDS)
        if form.needs_figures and not (headline and typed["link"]):
            raise GraphError(
                "A step needs a headline and a link. "
                "For a step with no figure, put “Version: 2” under the title."
            )
        if not headline:
            raise GraphError("A step needs a headline.")
        if not typed["link"] and (typed["then"] or typed["cover"]):
            raise GraphError("“Then” and “Cover” are about a figure, and this step has no link.")
        scene = read_scene(typed["link"]) if typed["link"] else None
        return Step(
            headline,
            scene,
            typed["text"].strip(),
            _question(typed),
            scene.then(typed["then"]) if scene and typed["then"] else scene,
            _covered(typed["cover"]),
            typed["notes"].strip(),
            _minutes(typed["minutes"] or "0"),
            typed.note_is_in,
        )


def _question(typed: Section) -> Question | None:
    if not typed.fields.keys() & {"question", "option", "answer", "then", "cover"}:
        return None
    options = tuple(typed.fields.get("option", ()))
    if not typed["question"] or len(options) not in OPTIONS or len(typed.ticked) != 1:
        raise GraphError(
            "A question needs its “Question:” line and 2 to 5 options, with exactly one ticked."
        )
    return Question(typed["question"], options, typed.ticked[0], typed["answer"])


def _covered(text: str) -> tuple[int, ...]:
    panels = re.findall(r"[^\s,;，、]+", text)
    if not set(panels) <= set("1234"):
        raise GraphError("“Cover” takes the numbers of pictures, from 1 to 4, such as “2, 3”.")
    return tuple(map(int, panels))


def _minutes(text: str) -> float:
    number = re.fullmatch(r"(\d+(?:[.,]\d+)?)\s*(?:min\w*)?", text, re.IGNORECASE)
    if not number or (minutes := float(number[1].replace(",", "."))) > MOST_MINUTES:
        raise GraphError("“Minutes” must be a number from 0 to {most}.", most=MOST_MINUTES)
    return minutes
