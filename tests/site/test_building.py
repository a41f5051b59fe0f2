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
from gcn_lab.server.replies import draw
from gcn_lab.shell.outline import FIGURES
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


def test_the_playground_has_every_combination_of_its_main_settings():
    options = {
        "graph": ["karate", "village", "roads", "ring", "star", "path"],
        "norm": ["symmetric", "sum", "mean", "reweighted"],
        "loops": "10",
        "features": ["random", "group", "equal"],
        "w": ["identity", "seeded"],
        "activation": ["none", "relu", "tanh"],
        "shuffle": "01",
        "mistake": ["none", "old-adjacency", "old-degrees", "by-number"],
    }
    plain = [state for state in states_of("playground") if state.keys() <= options.keys()]
    built = {tuple(state.get(name, texts[0]) for name, texts in options.items()) for state in plain}
    assert built >= set(product(*options.values()))


@pytest.mark.parametrize("figure", ["playground", "reach", "remedies", "limit"])
def test_any_setting_of_a_built_state_can_go_back_to_its_default(figure):
    built = {frozenset(state.items()) for state in states_of(figure)}
    goes_with = {
        "graph": ("node", "other"),
        "norm": ("p",),
        "remedy": ("alpha", "node"),
        "view": ("node",),
    }
    for state in built:
        for name, _text in state:
            gone = (name, *goes_with.get(name, ()))
            assert frozenset(pair for pair in state if pair[0] not in gone) in built


def test_a_setting_that_is_declared_idle_changes_no_picture():
    declared = [(name, f) for name, (_page, f) in FIGURES.items() if f.static.only_with]
    assert declared
    for name, figure in declared:
        for setting, needs in figure.static.only_with.items():
            for other, texts in needs.items():
                for text in other.options:
                    links = [{other.name: text, setting.name: share} for share in ("0.3", "0.7")]
                    first, second = (draw(name, link).payload for link in links)
                    assert (first != second) == (text in texts), (name, links)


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
