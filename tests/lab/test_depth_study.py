"""The stored depth study is whole, can be made again, and bears out what the lesson says."""

from itertools import product
from statistics import mean, median

import pytest
from click.testing import CliRunner

from gcn_core.errors import GraphError
from gcn_core.training import study as core
from gcn_core.training.models import DEPTHS, MODELS
from gcn_core.training.recipe import Recipe
from gcn_core.training.sources import DATASETS, load_dataset
from gcn_core.training.study import POINTS, Study, measure
from gcn_lab.cli import main
from gcn_lab.lessons.training import scales, stored
from gcn_lab.lessons.training.depth_study import LINES, accuracy_by_depth, causes_by_depth
from gcn_lab.lessons.training.stored import quoted, stored_file, stored_study
from gcn_lab.state.kinds import Settings
from gcn_lab.training.data import DATA
from tests.lab.client import sent


def on_cora(model, depth, column="highest_train_accuracy", middle=mean):
    return middle(stored_study("cora").values(model, depth, column))


@pytest.mark.parametrize("name", DATASETS)
def test_every_model_depth_and_seed_is_stored_once(name):
    seeds = range(3 if name in ("cora", "citeseer") else 5)
    points = [(run.model, run.layers, run.seed) for run in stored_study(name).runs]
    assert points == [(*point, seed) for point, seed in product(POINTS, seeds)]


@pytest.mark.parametrize("model", ["mlp", "gcn", "sage"])
def test_a_shallow_stored_point_comes_out_again(model):
    kept = stored_study("communities").at(model, 2)[1]
    again = measure(load_dataset("communities"), kept.recipe)
    assert again.first_energy == pytest.approx(kept.first_energy, rel=1e-3)
    assert again.first_gradient == pytest.approx(kept.first_gradient, rel=1e-3)
    # Rounding on another processor builds up over the epochs.
    assert again.final_energy == pytest.approx(kept.final_energy, rel=0.1)
    assert again.test_accuracy == pytest.approx(kept.test_accuracy, abs=0.03)


@pytest.mark.slow
def test_the_command_writes_the_rows_that_are_stored(monkeypatch, tmp_path):
    monkeypatch.setattr(core, "study_recipes", lambda _: [Recipe("mlp", 1)])
    result = CliRunner().invoke(main, ["study", "karate", "--output", str(tmp_path)])
    assert result.exit_code == 0, result.output
    assert [path.name for path in tmp_path.iterdir()] == ["karate.csv"]
    header, row = (tmp_path / "karate.csv").read_text().splitlines()
    assert header == stored_file("karate").read_text().splitlines()[0]
    assert row.startswith("mlp,1,0,")


def test_the_command_refuses_unknown_data_before_it_trains(tmp_path):
    result = CliRunner().invoke(main, ["study", "karate", "coral", "--output", str(tmp_path)])
    assert result.exit_code == 1
    assert "coral" in result.output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "damage", [lambda _: "", lambda text: text[:3000], lambda text: text.replace(",1,2.", ",9,2.")]
)
def test_an_empty_cut_off_or_newer_file_is_refused(damage):
    with pytest.raises(GraphError, match="gcn-lab study"):
        Study.from_csv(damage(stored_file("cora").read_text()))


def test_without_stored_results_the_lesson_shows_a_note(monkeypatch, tmp_path):
    monkeypatch.setattr(stored, "RESULTS", tmp_path)
    figure = accuracy_by_depth(Settings({DATA: "cora"}))
    assert "no stored study" in sent(figure)["stage"]["rows"][0][0]["text"]
    assert quoted()["cora_gcn_2_test"] == "–"


def test_no_two_models_differ_by_colour_alone():
    figure = causes_by_depth(Settings({DATA: "cora", LINES: "all"}))
    lines = [trace for trace in sent(figure)["fixed"][0]["data"] if "marker" in trace]
    assert len({line["marker"]["symbol"] for line in lines}) == len(MODELS)


def test_on_cora_depth_hurts_the_gcn_and_only_some_remedies_rescue_it():
    assert max(DEPTHS, key=lambda depth: on_cora("gcn", depth, "test_accuracy")) == 2
    assert on_cora("gcn", 16) < 0.25
    for model in ("jk-concat", "jk-max", "appnp"):
        assert on_cora(model, 32, "test_accuracy") > 0.75
    assert on_cora("jk-mean", 32, "test_accuracy") < 0.5
    others = ("residual", "reweighted", "appnp", "pairnorm")
    assert [model for model in others if on_cora(model, 16) > 0.7] == ["appnp"]
    assert mean(stored_study("communities").values("gcn", 8, "test_accuracy")) > 0.9


def test_on_cora_training_fails_at_eight_layers_without_smoothing_out():
    assert max(on_cora(model, 8) for model in ("gcn", "mlp", "reweighted")) < 0.7
    assert min(on_cora("gcn", 4), on_cora("residual", 8)) > 0.9
    energy = on_cora("gcn", 8, "final_energy", median)
    for model, depth in [("gcn", 4), ("jk-concat", 8)]:
        assert energy == pytest.approx(on_cora(model, depth, "final_energy", median), rel=0.3)
    assert on_cora("gcn", 32, "final_energy", median) < energy / 20


def test_on_cora_at_32_layers_gradients_vanish_or_explode_unless_they_jump():
    plain, jumping, residual = (
        on_cora(model, 32, "first_gradient", median) for model in ("gcn", "jk-concat", "residual")
    )
    assert plain < 1e-5 < 1e-3 < jumping < 1 < 100 < residual
    assert (
        0.1
        < on_cora("appnp", 32, "first_gradient", median) / on_cora("gcn", 2, "first_gradient")
        < 10
    )
    assert on_cora("residual", 32, "final_energy") > on_cora("gcn", 2, "final_energy") / 2


def test_each_dot_stands_where_its_scales_ticks_say():
    view = scales.at_thirty_two_layers()["rows"][0][0]
    assert view["scales"][2]["ticks"] == ["10⁻⁸", "10⁻⁴", "1", "10⁴"]
    assert view["cases"][1]["name"] == "GCN, depth 32"
    fit, _, gradient = view["cases"][1]["marks"]
    assert fit["places"][1] == pytest.approx(on_cora("gcn", 32))
    seeds = sorted(stored_study("cora").values("gcn", 32, "first_gradient"))
    assert [10 ** (12 * place - 8) for place in gradient["places"]] == pytest.approx(seeds)
