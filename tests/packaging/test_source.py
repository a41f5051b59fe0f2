"""An upgrade of Streamlit can break only one folder."""

import re

from tests.support.servers import CHECKOUT

FOLDERS = ("pages", "gcn_lab", "gcn_core", "assets")
SOURCE = [
    CHECKOUT / "app.py",
    *(path for name in FOLDERS for path in (CHECKOUT / name).rglob("*.*")),
]


def files_with(pattern):
    return [
        path.relative_to(CHECKOUT)
        for path in SOURCE
        if path.is_file() and path.suffix != ".pyc" and re.search(pattern, path.read_bytes())
    ]


def test_the_source_uses_no_private_name_of_streamlits():
    private = rb"(runtime|config|proto|_\w+)\b"
    assert files_with(rb"\b(streamlit|st)\." + private) == []
    assert files_with(rb"from streamlit import (\([^)]*|.*)\b" + private) == []


def test_streamlits_markup_is_known_in_one_folder():
    found = files_with(rb"data-test|data-emotion|st-key-|--st-")
    assert {path.parent.as_posix() for path in found} == {"assets/web/streamlit"}
