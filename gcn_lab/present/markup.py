"""A lecture's words as HTML. A teacher's file is not trusted: it can add no tag of its own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gcn_core.errors import GraphError
from gcn_core.readers.text import shortened

WEB_LINK = re.compile("https?://", re.IGNORECASE)


@dataclass(frozen=True)
class Markup:
    line: Callable[[str], str]
    block: Callable[[str], str]


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return LatexToMathML(fancy_error=False).convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError as error:
        raise GraphError(
            "The formula “{formula}” cannot be read ({cause}).",
            formula=shortened(latex),
            cause=error,
        ) from error


class _Guarded(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 (the library's name for it)
        return bool(WEB_LINK.match(url))


@cache
def _markdown() -> MarkdownIt:
    reader = _Guarded("commonmark", {"html": False}).enable("table").disable("image")
    # In “$5 or $10”, neither sign begins a formula.
    reader.use(
        dollarmath_plugin,
        renderer=_formula,
        allow_labels=False,
        allow_digits=False,
        double_inline=True,
    )
    return reader


def _apart(html: str) -> str:
    """A link opens in another tab, so that the lecture stays where it is."""
    return html.replace('<a href="', '<a target="_blank" rel="noreferrer" href="')


@lru_cache(maxsize=4096)
def _line(text: str) -> str:
    return _apart(_markdown().renderInline(text))


@lru_cache(maxsize=1024)
def _block(text: str) -> str:
    return _apart(_markdown().render(text))


PLAIN = Markup(escape, lambda text: text and f"<p>{escape(text)}</p>")
MARKDOWN = Markup(_line, _block)
