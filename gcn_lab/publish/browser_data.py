"""What a static page tells its scripts, which a served one would ask the server."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gcn_core import numerals
from gcn_core.examples.gallery import GALLERY, gallery_example
from gcn_lab.present.figures import FIGURE, SOURCES
from gcn_lab.present.page import PRESENT, STAGE, alone
from gcn_lab.publish.downloads import Stored
from gcn_lab.publish.stand_ins import PAGES, only_values
from gcn_lab.state.kinds import Choice, Setting, Spec, Switch, Whole
from gcn_lab.state.language import _, current_language
from gcn_lab.views.page import Page
from gcn_lab.views.words import browser_words

OTHER_SPELLINGS = ("0", "1", "false", "true", "inf", "∞")


def _form(setting: Setting[Any], page: Page) -> Spec:
    """`Form` in assets/web/source/arrival.js."""
    texts: Sequence[str] = OTHER_SPELLINGS
    if isinstance(setting, Choice):
        only = only_values(page).get(setting.name) if setting is page.varies_by else None
        texts = only or list(setting.options)
    spellings = {t.lower(): setting.format(setting.parse(t)) for t in texts if setting.accepts(t)}
    bounds = (setting.low, setting.high) if isinstance(setting, Whole) else None
    return {"spellings": spellings, "bounds": bounds}


def _described(page: Page) -> Spec:
    checked = (s for s in page.defaults if isinstance(s, Choice | Switch | Whole))
    return {"source": page.described, "forms": {s.name: _form(s, page) for s in checked}}


def _as_built(page: Page) -> Page:
    return replace(page, figures=PAGES.get(page.slug, page).figures)


def _words() -> dict[str, str]:
    return {
        "failed": _("This could not be loaded. Check your connection, and reload the page."),
        "impossible": _(
            "The link asks for {asked}, which is not possible here. Showing {shown} instead."
        ),
        "notBuilt": _(
            "This site does not have {asked} with these settings. "
            "It shows the nearest that it has: {shown}."
        ),
        "notWith": _("Not available with your choice of: {controls}"),
        "notHere": _("Not available on this site"),
        "setBack": _(
            "{reason}. This site has only some combinations. "
            "Change that choice first, or use the full lab."
        ),
        "onlyInLab": _("This site does not have that option. It needs the full lab."),
        "startAgain": _("Reset the settings"),
        "noFiles": _(
            "The files that are greyed out were not written for these settings. This site has "
            "them for the usual settings at any round, and for a few changes at a time. "
            "For any other settings, use the full lab."
        ),
        "fullLab": _("the full lab"),
        "needsServer": _("A graph of your own needs the full lab."),
        "fillIn": _("Fill in every box first."),
        "choose": _("Choose an answer first."),
        "tooLong": _(numerals.TOO_LONG),
        "unreadable": _(numerals.UNREADABLE),
        "tooGreat": _(numerals.TOO_GREAT),
    }


def _alone() -> Spec:
    return {"figures": {name: page.slug for name, page in SOURCES.items()}, "usual": FIGURE.default}


def browser_data(page: Page, languages: Sequence[str], replies: Sequence[Stored]) -> Spec:
    """`Site` in assets/web/source/site.js."""
    reads_stage_links = page.slug in (STAGE.slug, PRESENT.slug)  # the latter, to embed them
    stages = [alone({FIGURE.name: name}) for name in SOURCES] if reads_stage_links else []
    shown = stages if page.slug == STAGE.slug else [page, *stages]
    return {
        "source": "files",
        "language": current_language.get(),
        "languages": languages,
        "words": browser_words() | _words(),
        "pages": {one.slug: _described(_as_built(one)) for one in shown},
        "sizes": {name: gallery_example(name).graph.num_nodes for name in GALLERY},
        "files": [(reply.action, reply.link, reply.path) for reply in replies],
        "alone": _alone() if reads_stage_links else None,
    }
