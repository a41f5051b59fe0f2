"""What assets/web/tools/embed.js needs, to write the code that puts a stage in a course page."""

from gcn_lab.present.figures import FIGURES, SOURCES
from gcn_lab.present.scene import NOT_STATE
from gcn_lab.state.kinds import Spec
from gcn_lab.state.language import _
from gcn_lab.views.stage import stage


def embed_tool() -> Spec:
    figures = [
        {"name": name, "page": page.slug, "title": _(FIGURES[name].title)}
        for name, page in SOURCES.items()
    ]
    words = {
        "link": _("A link to the playground or to a lesson"),
        "figure": _("Figure"),
        "code": _("The code for your page"),
        "open": _("Open this stage alone"),
        "onlyHere": _(
            "This address works only on this computer. A course page needs a public one."
        ),
        "notALink": _("“{link}” is not a link to the playground or to a lesson."),
        "noFigure": _("That page has no figure called “{name}”. It has: {known}."),
        "noParameter": _("That page has no parameter called “{name}”."),
    }
    return stage(tool={"kind": "embed", "figures": figures, "notState": NOT_STATE, "words": words})
