"""The course on the home page. The browser adds what the student has read."""

from functools import cache

from gcn_lab.lessons.course import LESSONS, PARTS, numbered
from gcn_lab.shell.article import Article, prose
from gcn_lab.shell.html import box, wrapped
from gcn_lab.shell.outline import GLOSSARY, TOOLS
from gcn_lab.state.edition import is_static
from gcn_lab.state.language import _
from gcn_lab.state.texts import lesson_section, reading_minutes
from gcn_lab.views.page import Page


def way_in() -> None:
    """A button to the first lesson, and for each lesson one to go on with it."""
    start = wrapped("a", _("Start the first lesson"), href=f"/{LESSONS[0].slug}", class_="lab-go")
    onward = [
        wrapped(
            "a",
            _("Continue: {title}", title=numbered(lesson)),
            href=f"/{lesson.slug}",
            class_="lab-go",
            data_lesson=lesson.slug,
            hidden="",
        )
        for lesson in LESSONS
    ]
    other = wrapped("a", _("Open the playground"), href="/playground", class_="lab-go lab-quiet")
    prose(wrapped("lab-way-in", start, *onward), other, kind="lab-ways-in")


@cache
def _thumbnail(lesson: Page) -> str:
    return lesson.thumbnail()


def _lesson_card(lesson: Page) -> str:
    time = _("{minutes} min", minutes=reading_minutes(lesson.slug))
    return wrapped(
        "a",
        box("lab-thumbnail", _thumbnail(lesson)),
        box("lab-card-title", numbered(lesson)),
        lesson_section(lesson.slug, "question"),
        box("lab-card-foot", f'{time} <b class="lab-done">✓ {_("Read to the end")}</b>'),
        href=f"/{lesson.slug}",
        data_lesson=lesson.slug,
    )


def lesson_cards() -> None:
    parts = [
        box(
            "lab-part",
            box("lab-kicker", _("Part {number}", number=number)),
            f"### {_(title)}",
            box("lab-lessons", *map(_lesson_card, lessons)),
        )
        for number, (title, lessons) in enumerate(PARTS.items(), 1)
    ]
    prose(wrapped("lab-course", *parts), kind="lab-wide")


def tool_cards(home: Article) -> None:
    cards = [
        wrapped(
            "a", box("lab-card-title", _(tool.title)), home.section(tool.slug), href=f"/{tool.slug}"
        )
        for tool in TOOLS
        if tool is not GLOSSARY and not (is_static.get() and tool.needs_server)
    ]
    prose(box("lab-lessons lab-tools", *cards), kind="lab-wide")
