"""The exported training script, graph file and matrices."""

import csv
import io
import json
from decimal import Decimal

import networkx as nx
import numpy as np
import pytest
import torch
from click.testing import CliRunner

from gcn_core.examples.gallery import GALLERY, gallery_example
from gcn_core.graph import build_graph
from gcn_core.readers.document import read_document_text
from gcn_core.training.dataset import karate
from gcn_core.training.models import MODELS
from gcn_core.training.recipe import Recipe
from gcn_core.training.trainer import best_epoch, train
from gcn_lab.cli.train import train as train_from_the_command_line
from gcn_lab.export.code import notebook, script
from gcn_lab.export.matrices import Matrix, as_csv, as_latex
from gcn_lab.export.programs import training_program
from gcn_lab.lessons.playground import figures as playground
from gcn_lab.state.kinds import Settings, as_link
from tests.lab import exported
from tests.lab.exported import (
    NAMES,
    cells,
    download,
    executed,
    names_in,
    on_screen,
    settings_of,
    true_values,
    use_graph,
)

awkward_graph = pytest.fixture(exported.awkward_graph, autouse=True)


def read_csv(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("pyg", [False, True])
@pytest.mark.parametrize("model", MODELS)
def test_the_training_script_follows_the_pages_run(model, pyg):
    changes = {"norm": "mean", "dropout": 0 if model == "gcn" else 0.3, "learning_rate": 0.003}
    recipe = Recipe(model, layers=3, epochs=5, seed=2, **(changes if pyg else {}))
    _, variables = executed(script(training_program("karate", karate(), recipe), pyg=pyg))
    expected = [[epoch.train_loss, epoch.validation_loss] for epoch in train(karate(), recipe)]
    np.testing.assert_allclose([row["loss"] for row in variables["history"]], expected, rtol=1e-4)


def test_the_training_notebook_and_its_command_reach_the_pages_accuracy():
    recipe = Recipe(epochs=20, seed=1, dropout=0.2, learning_rate=0.03)
    code = cells(notebook(training_program("karate", karate(), recipe)), "code")
    printed, variables = executed(*code)
    best = best_epoch(train(karate(), recipe))
    assert f"Test accuracy {best.test_accuracy:.1%}, at epoch {best.number}" in printed
    assert len(variables["figure"].data[0].y) == 21
    arguments = code[0].partition("gcn-lab train ")[2].splitlines()[0].split()
    report = json.loads(
        CliRunner().invoke(train_from_the_command_line, [*arguments, "--json"]).stdout
    )
    assert (report["best_epoch"][-1], report["test_accuracy"][-1]) == (
        best.number,
        best.test_accuracy,
    )


@pytest.mark.parametrize("name", GALLERY)
def test_a_gallery_graph_reads_back_unchanged(name):
    loaded = read_document_text(download("playground", "graph", settings_of(f"graph={name}")))
    assert loaded.graph == gallery_example(name).graph
    assert torch.equal(loaded.positions, gallery_example(name).positions.double())


def test_the_students_graph_keeps_its_names_and_its_unused_weights():
    graph = read_document_text(download("reach", "graph", settings_of("graph=own"))).graph
    assert (list(graph.labels), graph.weights[0].item()) == (NAMES, 0.5)


def test_a_data_set_reads_back_with_its_features_and_classes():
    loaded = read_document_text(download("training", "graph", Settings()))
    assert (loaded.features.shape, len(set(loaded.classes)) > 1) == ((300, 32), True)


@pytest.mark.parametrize(
    "link", ["matrix=single norm=mean", "rounds=0", "rounds=3 w=seeded", "rounds=inf norm=mean"]
)
@pytest.mark.parametrize("graph", ["own-weighted", "karate"])
def test_the_csv_holds_the_matrix_on_screen(graph, link):
    settings = settings_of(f"graph={graph} shuffle=1 {link}")
    view = on_screen(playground.full_stage(settings), **as_link(settings.values))[2]
    order = view["drawing"]["numbers"].argsort()
    header, *rows = read_csv(download("playground", "csv", settings))
    names = [names_in(view)[i].replace("=", "'=") for i in order]
    assert header[1:] == [row[0] for row in rows] == names
    numbers = np.array([row[1:] for row in rows], dtype=float)
    np.testing.assert_allclose(numbers, true_values(view["matrix"])[order][:, order], rtol=1e-5)


def test_no_name_becomes_a_formula_in_a_spreadsheet():
    names = ["=1+1", "+1", "-1", "@x", "\tx", " =1"]
    header = read_csv(as_csv(Matrix([*names, "a-b"], torch.eye(7))))[0]
    assert header == ["", *(f"'{name}" for name in names), "a-b"]


def test_a_large_matrix_is_a_list_of_its_entries():
    use_graph(
        build_graph([f"n{i}" for i in range(101)], [(*e, 1) for e in nx.path_graph(101).edges])
    )
    settings = settings_of("graph=own norm=mean loops=0")
    rows = read_csv(download("playground", "csv", settings))
    assert rows[:3] == [["row", "column", "value"], ["n0", "n1", "1.0"], ["n1", "n0", "0.5"]]
    symbols = download("playground", "offer", settings)["symbols"]
    assert (len(rows), set(symbols.values())) == (201, {"S"})


def test_entries_beyond_float64_keep_their_size():
    use_graph(build_graph("ab", [(0, 1, 1e100)]))
    settings = settings_of("norm=sum loops=0 rounds=5")
    rows = read_csv(download("playground", "csv", settings))
    assert float(Decimal(rows[1][2]) / 10**500) == pytest.approx(1)
    assert r"$1.00 \times 10^{500}$" in download("playground", "latex", settings)


def test_latex_escapes_names():
    lines = as_latex(Matrix(["[5%\n&", r"\input{$x_1$}"], torch.eye(2) / 3)).splitlines()
    assert lines[3:5] == [
        r"{[5\% \&} & $0.333$ & $0$ \\",
        r"{\textbackslash{}input\{\$x\_1\$\}} & $0$ & $0.333$ \\",
    ]
