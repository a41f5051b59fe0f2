"""The notebooks' solutions pass their checks; blanks and slips fail with the right message."""

import json
from itertools import combinations

import networkx as nx
import pytest
import torch
from click.testing import CliRunner
from torch_geometric.nn import APPNP, PairNorm

from gcn_core import Graph, propagation_matrix, smoothing_limit
from gcn_lab.cli import main
from gcn_lab.exercises import solutions
from gcn_lab.exercises.catalogue import KITE, KITE_EDGES, KITE_GCN, KITE_H, KITE_X, NOTEBOOKS
from gcn_lab.present.library import READY
from gcn_lab.state.language import LANGUAGES
from gcn_lab.state.texts import sections

LOOPED = "(A + torch.eye(len(A)))"
# As students write them, and so apart from the catalogue's own.
SLIPS = [
    ("row_mean", "(A + torch.eye(len(A))) / A.sum(1, keepdim=True)", "degrees-before-loops"),
    ("row_mean", "(B := A + torch.eye(len(A))) / B.sum(1)", "columns-normalized"),
    ("symmetric", f"(D := A.sum(1).rsqrt().diag()) @ {LOOPED} @ D", "degrees-before-loops"),
    ("symmetric", f"(D := {LOOPED}.sum(1).rsqrt().diag()) * {LOOPED} * D", "star-for-product"),
    ("layer", "torch.nn.functional.linear(S @ H, W).relu()", "w-transposed"),
    ("renumber", "torch.eye(len(A))[order] @ A", "rows-only"),
    ("neighbour_max", "(A * x).max(1).values", "zeros-in-max"),
    ("rounds", "x @ torch.matrix_power(S, k)", "s-transposed"),
    ("limit", "torch.ones(len(x)) * ((d := A.sum(1) + 1) @ x) / d.sum()", "limit-of-mean"),
    ("response", "torch.linalg.eigvalsh(S) ** k", "order-reversed"),
    ("jump", "torch.vstack(outputs)", "joined-as-rows"),
    ("row_mean", "A + 7", "check-wrong"),
    ("row_mean", "'S'", "check-not-numbers"),
    ("row_mean", "A.add_(torch.eye(len(A))) / A.sum(1, keepdim=True)", "check-changed-input"),
]


def write(folder, *flags):
    return CliRunner().invoke(main, ["exercises", str(folder), *flags])


def code_of(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def wording(language, name):
    return (sections(language, "quiz-slips") | sections(language, "exercises"))[name]


@pytest.fixture(scope="module", params=LANGUAGES)
def written(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises")
    for flags in ([], ["--solutions"]):
        assert write(folder, "--lang", request.param, *flags).exit_code == 0
    return request.param, folder


def blanks(folder):
    """Each exercise's cell by its function's name, with the names that its notebook defines."""
    found = {}
    for path in set(folder.iterdir()) - set(folder.glob("*-solutions.ipynb")):
        checks, *cells, _ = code_of(path)
        exec(checks, names := {})
        found |= {cell[4 : cell.index("(")]: (cell, names) for cell in cells}
    return found


def test_there_is_a_notebook_for_each_lecture_of_the_short_course():
    assert list(NOTEBOOKS) == ["one-layer", "too-deep", "going-deeper"]
    assert set(NOTEBOOKS) <= set(READY)


def test_the_solutions_pass(written, capsys):
    for path in written[1].glob("*-solutions.ipynb"):
        exec("\n".join(code_of(path)), {})
    printed = capsys.readouterr().out
    assert printed.count("✓") == 14
    assert "Equivariant in all" in printed
    assert "nan" not in printed


def test_every_blank_fails_and_gives_nothing_away(written):
    language, folder = written
    assert len(blanks(folder)) == 14
    for cell, names in blanks(folder).values():
        assert "return" not in cell
        with pytest.raises(AssertionError) as failure:
            exec(cell, names)
        assert str(failure.value) == wording(language, "check-blank")


def test_a_students_slip_is_named(written):
    language, folder = written
    cells = blanks(folder)
    for name, code, slip in SLIPS:
        cell, names = cells[name]
        with pytest.raises(AssertionError) as failure:
            exec(cell.replace("...", f"return {code}"), names)
        assert str(failure.value).startswith(wording(language, slip)), code


def test_a_wrong_shape_gets_both_sizes(written):
    cell, names = blanks(written[1])["row_mean"]
    with pytest.raises(AssertionError, match=r"\(3,\).*\(3, 3\)"):
        exec(cell.replace("...", "return A.sum(1)"), names)


def test_the_cases_tell_each_slip_from_the_solution_and_from_the_others():
    for exercise in (exercise for notebook in NOTEBOOKS.values() for exercise in notebook):
        functions = {"right": exercise.solution, **exercise.slips}
        for pair in combinations(functions, 2):
            results = [[functions[n](*case).double() for n in pair] for case in exercise.cases]
            assert any(a.shape != b.shape or (a - b).abs().max() > 1e-2 for a, b in results), pair


def test_the_solutions_agree_with_the_core_and_with_other_libraries():
    kite = nx.Graph(KITE_EDGES)
    graph, edge_index = Graph.from_networkx(kite), KITE.nonzero().T
    within_two = [len(nx.ego_graph(kite, node, 2)) for node in kite]
    scaled = KITE_H / (KITE.sum(dim=1, keepdim=True) + 1).sqrt()
    gaps = scaled[torch.tensor(KITE_EDGES)].diff(dim=1)
    for got, wanted in [
        (KITE, nx.to_numpy_array(kite)),
        (solutions.row_mean(KITE), propagation_matrix(graph, "mean").to_dense()),
        (KITE_GCN, propagation_matrix(graph).to_dense()),
        (solutions.renumber(KITE, [3, 0, 4, 2, 1]), nx.to_numpy_array(kite, [3, 0, 4, 2, 1])),
        (solutions.limit(KITE, KITE_X), smoothing_limit(graph, KITE_X)),
        (solutions.rounds(KITE_GCN, KITE_X, 80), smoothing_limit(graph, KITE_X)),
        (solutions.reach(KITE, 2), within_two),
        (solutions.response(solutions.symmetric(KITE[2:, 2:]), 2), [1, 1 / 4, 1 / 36]),
        (solutions.energy(KITE_GCN, KITE_H), gaps.square().sum()),
        (solutions.restart(KITE_GCN, KITE_H, 0.1, 3), APPNP(3, 0.1)(KITE_H, edge_index)),
        (solutions.pair_norm(KITE_H), PairNorm(eps=0)(KITE_H)),
    ]:
        assert torch.allclose(got.double(), torch.as_tensor(wanted).double(), atol=1e-4)


def test_a_notebook_that_was_worked_in_is_never_overwritten(tmp_path):
    assert [write(tmp_path).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "1-one-layer.ipynb").unlink()
    (tmp_path / "2-too-deep.ipynb").write_text("my work")
    refused = write(tmp_path)
    assert (refused.exit_code, len(list(tmp_path.iterdir()))) == (1, 2)
    assert "2-too-deep.ipynb exists" in refused.output
    assert (tmp_path / "2-too-deep.ipynb").read_text() == "my work"
