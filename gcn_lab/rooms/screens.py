"""What each screen in a room is told. A phone gets no notes, and no answer before the reveal."""

from collections import Counter
from functools import lru_cache

from gcn_lab.present.lecture import Lecture, Step, read_lecture
from gcn_lab.present.library import OWN, ready_lecture
from gcn_lab.present.slide import on_screen, summary
from gcn_lab.rooms.store import Standing
from gcn_lab.state.kinds import Spec
from gcn_lab.state.language import LANGUAGES, current_language

Editions = dict[str, Lecture]  # by language


@lru_cache(maxsize=16)
def editions_of(name: str, text: str) -> Editions:
    """A teacher's own lecture is the same in every language."""
    if name == OWN:
        return dict.fromkeys(LANGUAGES, read_lecture(text))
    return {language: ready_lecture(language, name) for language in LANGUAGES}


def step_of(lecture: Lecture, number: int) -> Step | None:
    return lecture.steps[number - 1] if 0 < number <= len(lecture.steps) else None


def count_options(lecture: Lecture, number: int) -> int:
    step = step_of(lecture, number)
    return len(step.question.options) if step and step.question else 0


def _place(standing: Standing) -> Spec:
    return {key: getattr(standing, key) for key in ("step", "revealed", "round", "phase")}


def _counts(lecture: Lecture, standing: Standing) -> list[list[int]]:
    options = range(count_options(lecture, standing.step))
    counted = [Counter(votes.values()) for votes in standing.votes]
    return [[counts[option] for option in options] for counts in counted]


def for_lecturer(lecture: Lecture, standing: Standing) -> Spec:
    """`Standing` in assets/web/slides/room.js."""
    return _place(standing) | {"phones": standing.phones, "counts": _counts(lecture, standing)}


def for_phones(lecture: Lecture, standing: Standing) -> Spec:
    """`Screen` in assets/web/vote/screen.js."""
    about, step = summary(lecture), step_of(lecture, standing.step)
    return _place(standing) | {
        "title": about["title"],
        "objectives": [] if step else about["objectives"],
        "steps": len(lecture.steps),
        "slide": step and _slide(lecture, step, revealed=standing.revealed),
        "counts": _counts(lecture, standing) if standing.phase == "shown" else None,
    }


def _slide(lecture: Lecture, step: Step, *, revealed: bool) -> Spec:
    """Whoever can play with a question's figure can read its answer off."""
    shown = on_screen(lecture, step)
    if (question := shown["question"]) and not revealed:
        asked = {"prompt": question["prompt"], "options": question["options"]}
        return shown | {"question": asked, "figure": None, "isWithheld": bool(step.scene)}
    figure = step.revealed and step.revealed.link(lang=current_language.get())
    return shown | {"figure": figure, "isWithheld": False}
