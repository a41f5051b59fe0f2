"""The topics and the words with which assets/web/quiz/ shows a student's progress."""

from gcn_lab.quiz.catalogue import TOPICS
from gcn_lab.quiz.settings import TOPIC_TITLES
from gcn_lab.state.kinds import Settings, Spec
from gcn_lab.state.language import _


def syllabus() -> list[Spec]:
    """`Topic` in assets/web/quiz/schedule.js, in teaching order."""
    return [
        {"slug": slug, "title": _(title), "kinds": [kind.name for kind in TOPICS[slug]]}
        for slug, title in TOPIC_TITLES.items()
    ]


def overview_tool(_settings: Settings) -> Spec:
    words = {
        "tried": _("Questions tried"),
        "solved": _("Questions solved"),
        "due": _("Due now"),
        "seen": _("{seen} of {count} kinds tried"),
        "readNext": _("Read next: {title}"),
        "import": _("Import a progress file"),
        "added": _("The file’s attempts were added to yours."),
        "unchanged": _("Your progress is unchanged."),
        "cutOff": _("This file is cut off, or is not a progress file."),
        "notProgress": _("This is not a GCN Lab progress file."),
        "version": _("This progress file has format version {version}. Update GCN Lab to open it."),
        "damaged": _("This progress file is damaged at attempt {number}."),
    }
    return {"kind": "overview", "topics": syllabus(), "words": words}
