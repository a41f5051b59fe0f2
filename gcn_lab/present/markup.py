"""A lecture's words as HTML. A teacher's file is not trusted: it can add no tag of its own."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from math_core import LatexError
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gcn_core.errors import GraphError
from gcn_core.readers.text import shortened
from gcn_lab.state.markup import NODE, formula, with_nodes

WEB_LINK = re.compile("https?://", re.IGNORECASE)
# The typesetter recurses in native code, and a definition could make a short formula huge.
LONGEST_FORMULA = 600
DEFINITION = re.compile(
    r"\\([gex]?def|(future)?let|(new|renew|provide)command|Declare\w+)(?![a-z])"
)


@dataclass(frozen=True)
class Markup:
    line: Callable[[str], str]
    block: Callable[[str], str]
    plain: Callable[[str], str]  # for where there is no HTML


def _formula(latex: str, options: dict[str, Any]) -> str:
    if len(latex) > LONGEST_FORMULA or DEFINITION.search(latex):
        raise GraphError(
            "The formula “{formula}” must have at most {most} characters, and define no command.",
            formula=shortened(latex),
            most=LONGEST_FORMULA,
        )
    try:
        return formula(latex, display=options["display_mode"])
    except LatexError as error:
        raise GraphError(
            "The formula “{formula}” cannot be read ({cause}).",
            formula=shortened(latex),
            cause=error,
        ) from error


def _with_nodes(_renderer: object, tokens: Sequence[Token], at: int, *_rest: object) -> str:
    return with_nodes(escape(tokens[at].content))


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
    reader.add_render_rule("text", _with_nodes)
    return reader


def _apart(html: str) -> str:
    """A link opens in another tab, so that the lecture stays where it is."""
    return html.replace('<a href="', '<a target="_blank" rel="noreferrer" href="')


@lru_cache(maxsize=512)
def _line(text: str) -> str:
    return _apart(_markdown().renderInline(text))


@lru_cache(maxsize=128)
def _block(text: str) -> str:
    return _apart(_markdown().render(text))


PLAIN = Markup(escape, lambda text: text and f"<p>{escape(text)}</p>", str)
MARKDOWN = Markup(_line, _block, lambda text: NODE.sub(r"\1", text))
