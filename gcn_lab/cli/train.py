"""`gcn-lab train`: the training page's runs, over several seeds."""

from __future__ import annotations

import json
import os
import sys
from dataclasses import asdict, replace
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any

import click

from gcn_lab.cli.inspect import printable

if TYPE_CHECKING:
    from gcn_core.training.dataset import Dataset
    from gcn_core.training.recipe import Recipe
    from gcn_core.training.trainer import Epoch

PARTS = ("train", "validation", "test")


@click.command()
@click.argument("data")
@click.option("--nodes", metavar="FILE", help="A table of features and classes for a graph file.")
@click.option(
    "--model",
    default="gcn",
    help="mlp, gcn, residual, jk-concat, jk-mean, jk-max, jk-lstm, reweighted, appnp, pairnorm, "
    "sage, gin or gat.",
)
@click.option("--layers", default=2, help="Depth, from 1 to 32.")
@click.option("--norm", default="symmetric", help="sum, mean, symmetric or reweighted.")
@click.option("--p", default=0.2, help="The neighbours' share when re-weighted, from 0 to 1.")
@click.option(
    "--width",
    type=int,
    show_default="16; gat: 64",
    help="Features in a hidden layer, from 2 to 64.",
)
@click.option(
    "--epochs", type=int, show_default="200; gat: 500", help="Training steps, from 1 to 500."
)
@click.option(
    "--dropout",
    type=float,
    show_default="0.5; gat: 0.6",
    help="The share of entries hidden in each step, from 0 to 0.9.",
)
@click.option(
    "--learning-rate",
    type=float,
    show_default="0.01; gat and 60-20-20: 0.005",
    help="Adam's step size, from 0.0001 to 1.",
)
@click.option(
    "--seeds", default=10, type=click.IntRange(1, 1000), help="Runs, with seeds 0, 1, ..."
)
@click.option(
    "--protocol",
    default="public",
    help="public (Kipf & Welling's settings, one fixed split) "
    "or 60-20-20 (Xu et al.'s settings, a random split for each seed).",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def train(data: str, nodes: str | None, seeds: int, as_json: bool, **choices: Any) -> None:
    """Train on DATA: communities, karate, cora, citeseer, or a graph file with classes.

    Each run is reported at its best epoch on the validation nodes. Cora and CiteSeer are
    downloaded on first use, unless GCN_LAB_DATA names a folder that holds their files.
    """
    import torch

    from gcn_core.errors import GraphError
    from gcn_core.training import trainer
    from gcn_core.training.recipe import Recipe
    from gcn_core.training.sources import DATASETS

    is_file = nodes is not None or (data.lower() not in DATASETS and os.path.exists(data))  # noqa: PTH110 (never raises)
    name = data if is_file else data.lower()
    torch.set_num_threads(1)  # as in the server, so that a seed gives the same run in both
    best = []
    try:
        recipe = Recipe(**choices)
        dataset = _from_files(name, nodes) if is_file else obtained(name)
        for seed in range(seeds):
            best.append(trainer.best_epoch(trainer.train(dataset, replace(recipe, seed=seed))))
            if not as_json:
                click.echo(_line(seed, best[-1]))
    except GraphError as error:
        raise click.ClickException(printable(str(error))) from error
    click.echo(json.dumps(_report(name, recipe, best)) if as_json else _summary(best))


def _from_files(graph: str, nodes: str | None) -> Dataset:
    """As the page's "My graph" with its weights. What was done to it is said on stderr."""
    from gcn_core import read_graph
    from gcn_lab.runs.own_graph import STANDARDIZED, OwnGraph
    from gcn_lab.state.common import OWN_WEIGHTED

    loaded = read_graph(graph, nodes=nodes)
    for note in loaded.notes:
        click.echo(printable(f"Note: {note}"), err=True)
    dataset = OwnGraph(loaded).dataset(OWN_WEIGHTED)
    about = STANDARDIZED if dataset.standardized else "There are no features, so noise is used."
    click.echo(printable(f"Note: {about}"), err=True)
    return dataset


def obtained(name: str) -> Dataset:
    """The data set. On the command line, naming it is asking for its download."""
    from gcn_core.errors import GraphError
    from gcn_core.training.sources import DATASETS, download, load_dataset, needs_download

    try:
        return load_dataset(name)
    except GraphError:
        if not needs_download(name):
            raise
    label = f"Downloading {DATASETS[name].title}"
    with click.progressbar(length=100, label=label, file=sys.stderr) as bar:
        download(name, lambda share: bar.update(round(100 * share) - bar.pos))
    return load_dataset(name)


def _accuracies(epochs: list[Epoch], part: str) -> list[float]:
    return [getattr(epoch, f"{part}_accuracy") for epoch in epochs]


def _line(seed: int, epoch: Epoch) -> str:
    return (
        f"seed {seed:<3} epoch {epoch.number:<3}  train {epoch.train_accuracy:6.1%}  "
        f"validation {epoch.validation_accuracy:6.1%}  test {epoch.test_accuracy:6.1%}"
    )


def _summary(best: list[Epoch]) -> str:
    means = "  ".join(f"{part} {fmean(_accuracies(best, part)):6.1%}" for part in PARTS)
    tests = _accuracies(best, "test")
    spread = f" ± {100 * stdev(tests):.1f} (standard deviation)" if len(tests) > 1 else ""
    return f"{'mean':<20}{means}{spread}"


def _report(data: str, recipe: Recipe, best: list[Epoch]) -> dict[str, object]:
    used = asdict(replace(recipe, norm=recipe.aggregation.kind))  # a model may bring its own
    del used["seed"]
    return {
        "data": data,
        "recipe": used,
        "seeds": list(range(len(best))),
        "best_epoch": [epoch.number for epoch in best],
        **{f"{part}_accuracy": _accuracies(best, part) for part in PARTS},
        **{f"mean_{part}_accuracy": fmean(_accuracies(best, part)) for part in PARTS},
    }
