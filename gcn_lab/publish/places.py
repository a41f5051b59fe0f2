"""Where a static site will be, and where its full lab is."""

import re
from dataclasses import dataclass
from html import escape

from gcn_lab.lessons.playground.page import HOME
from gcn_lab.state.language import current_language

# Text links to its own page there with [words](full-lab:), and to another with (full-lab:slug).
FULL_LAB_LINK = re.compile(r'<a href="full-lab:([a-z-]*)">(.*?)</a>')


@dataclass(frozen=True)
class Places:
    """Each address ends with a slash, or is None if it is not known."""

    site: str | None = None
    full_lab: str | None = None

    def with_full_lab(self, html: str, slug: str) -> str:
        """assets/web/stage/full-lab.js adds the visitor's settings to a link to the same page."""

        def linked(match: re.Match[str]) -> str:
            other, label = match.groups()
            if not self.full_lab:
                return label
            path = other or ("" if slug == HOME.slug else slug)
            href = escape(f"{self.full_lab}{path}?lang={current_language.get()}")
            mark = "" if other else " data-full-lab"
            return f'<a href="{href}"{mark} target="_blank">{label}</a>'

        return FULL_LAB_LINK.sub(linked, html)
