"""A student's features are standardized: on the page, on the command line and in the script."""

import json

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from scipy.stats import zscore

from gcn_core import read_graph
from gcn_core.readers.document import document_of
from gcn_core.training.dataset import standardize
from gcn_core.training.recipe import Recipe
from gcn_core.training.trainer import train
from gcn_lab.cli import main
from gcn_lab.export.code import notebook, script
from gcn_lab.export.programs import training_program
from gcn_lab.runs.own_graph import OwnGraph
from tests.core.test_misread import FOLDER
from tests.lab.exported import executed
from tests.lab.test_actions import PINS

EDGES, NODES = FOLDER / "ages.csv", FOLDER / "ages.nodes.csv"


@pytest.mark.parametrize("scale", [1e-200, 1, 1e28])
def test_columns_become_z_scores_and_constant_ones_stay_constant(scale):
    given = np.array([[20, 1, 0.1, 0], [27, 0, 0.1, 0], [64, 0, 0.1, 0]])
    X = standardize(torch.tensor(given * scale)).numpy()
    np.testing.assert_allclose(X[:, :2], zscore(given[:, :2]))
    np.testing.assert_allclose(X[:, 2:], [[1, 0]] * 3)


def test_a_bag_of_words_keeps_its_zeros_and_ones_beside_a_measure():
    words, ages = torch.eye(60, dtype=torch.float64), torch.arange(20.0, 80).double()
    X = standardize(torch.column_stack([words, ages]))
    assert torch.equal(X[:, :60], words)
    np.testing.assert_allclose(X[:, 60], zscore(ages.numpy()))


def test_age_alone_separates_the_classes_from_every_seed_and_the_command_says_how():
    line = ["train", str(EDGES), "--nodes", str(NODES), "--seeds", "5", "--json"]
    result = CliRunner().invoke(main, line)
    assert json.loads(result.stdout)["test_accuracy"] == [1] * 5
    assert "standardized" in result.stderr


def test_the_script_says_so_and_follows_the_pages_run():
    data, recipe = OwnGraph(read_graph(EDGES, nodes=NODES)).dataset("own"), Recipe(epochs=5)
    program = training_program("own", data, recipe)
    assert "after standardizing" in script(program)
    assert "are standardized" in notebook(program)
    losses = [row["loss"] for row in executed(script(program))[1]["history"]]
    expected = [[epoch.train_loss, epoch.validation_loss] for epoch in train(data, recipe)]
    np.testing.assert_allclose(losses, expected, rtol=1e-4)


def test_the_page_says_so_of_a_students_features_only(lab, no_worker):
    own = lab.bring(document_of(read_graph(EDGES, nodes=NODES)))
    assert "standardized" in lab.ask("training/look", "", data="own", own=own)["aboutData"]
    assert not lab.ask("training/look", "", data="karate")["aboutData"]


def test_a_pin_of_features_as_given_stays_apart_from_the_same_run_standardized(lab):
    old = PINS["pins"][1]
    both = {"pins": [old, old | {"standardized": True}]}
    rows = lab.ask("training/pins", both)["table"]
    assert ["standardized" in row["details"] for row in rows] == [False, True]
    assert len(lab.post("training/runs-csv", both).text.splitlines()) == 1 + 2 * len(old["epochs"])
