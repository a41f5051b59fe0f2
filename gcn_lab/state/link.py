"""The link codec: query parameters in, validated settings out."""

import re
from collections.abc import Container, Mapping
from typing import Any
from urllib.parse import parse_qsl

from gcn_lab.state.kinds import Setting, Values

Link = Mapping[str, str]
Refused = dict[Setting[Any], str]  # with the text of each
NO_PAGE = "no-page"  # holds the name of a page that was asked for and does not exist
PUNCTUATION = (
    " .,;:!?)]>'\"”’。，、；：！？）」』】》"  # what a sentence leaves at the end of a link
)


def meant_page(spelled: str) -> str:
    return spelled.rstrip(f"{PUNCTUATION}/").lower().replace("_", "-")


def meant_parameters(query: str, typed: Container[str] = ()) -> list[tuple[str, str]]:
    """Without the `&amp;` of a web page, or the full stop of a sentence.

    The `typed` ones hold what somebody typed, which may end in a bracket.
    """
    pairs = parse_qsl(query, keep_blank_values=True)
    named = [(re.sub("^(amp;)+", "", name.lower()), text) for name, text in pairs]
    return [(name, text if name in typed else text.rstrip(PUNCTUATION)) for name, text in named]


def parse_link(link: Link, defaults: Values) -> tuple[dict[Setting[Any], Any], Refused]:
    """`defaults` lists the page's settings. Parameters that it does not list are left alone."""
    values, refused = dict(defaults), {}
    for setting in defaults:
        if setting.name in link:
            try:
                values[setting] = setting.parse(link[setting.name])
            except ValueError:
                refused[setting] = link[setting.name]
    return values, refused


def seen_by(figure: str, link: Link) -> dict[str, str]:
    """`figure.name=value` is for that figure alone, and there outranks `name=value`."""
    shared = {name: text for name, text in link.items() if "." not in name}
    prefix = f"{figure}."
    own = {name.removeprefix(prefix): t for name, t in link.items() if name.startswith(prefix)}
    return shared | own
