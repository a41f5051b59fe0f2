"""The command, the folder that it writes, and the states that it chooses."""

from itertools import product

import pytest
from click.testing import CliRunner

from gcn_core.equivariance import MISTAKES
from gcn_core.normalization import NORMALIZATIONS
from gcn_lab.cli import main
from gcn_lab.publish.folder import write_site
from gcn_lab.publish.pieces import Numbers, Packer
from gcn_lab.publish.states import states_of
from gcn_lab.state.paths import ASSETS
from tests.support.node import installed
from tests.support.planetoid import saved


def test_a_failed_build_leaves_the_earlier_site_and_nothing_else(tmp_path):
    def failing():
        yield "index.html", b"new"
        raise KeyboardInterrupt

    write_site(tmp_path / "site", [("index.html", b"old"), ("gone.html", b"")])
    before = saved(tmp_path / "site")
    with pytest.raises(KeyboardInterrupt):
        write_site(tmp_path / "site", failing())
    assert saved(tmp_path / "site") == before
    assert [path.name for path in tmp_path.iterdir()] == ["site"]
    write_site(tmp_path / "site", [("index.html", b"new")])
    assert saved(tmp_path / "site") == {"index.html": b"new", "gcn-lab-site.txt": b"index.html\n"}


@pytest.mark.parametrize("was_a_site", [False, True])
def test_a_folder_with_somebody_elses_file_is_left_alone(tmp_path, was_a_site):
    if was_a_site:
        write_site(tmp_path, [("index.html", b"")])
    (tmp_path / "thesis.tex").write_text("mine")
    before = saved(tmp_path)
    result = CliRunner().invoke(main, ["site", str(tmp_path)])
    assert (result.exit_code, "holds thesis.tex" in result.output) == (1, True)
    assert saved(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--lang", "fr"], "zh-Hant"),
        (["--lang", "en", "--lang", "zh-Hans", "--scorm", "x.zip"], "one language"),
        (["--scorm", "out/x.zip"], "outside DIR"),
        (["--lab", "javascript:alert(1)"], "not the address of a home page"),
        (["--lab", "lab.example"], "https://"),
        (["--url", "ftp://example.org/"], "--url"),
    ],
)
def test_impossible_options_are_refused_at_once(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["site", "out", *options])
    assert (result.exit_code, cause.lower() in result.output.lower()) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_the_playground_has_every_mistake_and_numbering_under_every_rule():
    usual = {"norm": "symmetric", "loops": "1", "shuffle": "0", "mistake": "none"}
    built = {
        tuple((usual | s).values()) for s in states_of("playground") if s.get("graph") == "star"
    }
    for state in product(NORMALIZATIONS, "01", "0123", MISTAKES):
        assert (*state, "star") in built


def test_an_equal_piece_is_stored_once():
    packer, numbers = Packer(), Numbers(b"\1\2\3\4" * 50_000, (50_000,), real=True)
    places = [packer.add({"view": {"values": numbers, "text": "x" * 200}, "n": n}) for n in (1, 2)]
    assert [place[0::2] for place in places] == [[0], [1, 0]]
    assert [(b"x" * 200 in pack, numbers.data in pack) for pack in packer.files()] == [
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("name", "file"), [("ts-fsrs", "index.mjs"), ("uqr", "index.mjs"), ("partysocket", "ws.js")]
)
def test_a_shipped_library_is_the_pinned_one(name, file):
    pinned = installed(f"{name}/dist/{file}").read_bytes()
    assert (ASSETS / "vendor" / f"{name}.js").read_bytes() == pinned
