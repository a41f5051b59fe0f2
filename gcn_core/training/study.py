"""The depth study: every model at several depths, over a few seeds, and the CSV that holds it."""

import csv
import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields

import torch

from gcn_core.errors import GraphError
from gcn_core.training.dataset import Dataset
from gcn_core.training.models import MODELS
from gcn_core.training.recipe import Recipe
from gcn_core.training.trainer import best_epoch, train

FORMAT = 1
POINTS = [(model, depth) for model, kind in MODELS.items() for depth in kind.study_depths]
LARGE_GRAPH = 1000  # above this many nodes, fewer seeds are run


@dataclass(frozen=True)
class Run:
    """One row of the study. The first three accuracies are those of `best_epoch`."""

    model: str
    layers: int
    seed: int
    best_epoch: int
    test_accuracy: float
    validation_accuracy: float
    train_accuracy: float
    highest_train_accuracy: float  # in any epoch
    first_energy: float  # Dirichlet energy ÷ ‖H‖² of the last output but one, before training
    final_energy: float  # and after the last epoch
    first_gradient: float  # ‖∂loss/∂W‖ of the first layer, before training
    final_gradient: float  # and after the last epoch

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.model, self.layers, seed=self.seed)


def study_recipes(data: Dataset) -> list[Recipe]:
    seeds = range(3 if data.graph.num_nodes > LARGE_GRAPH else 5)
    return [Recipe(model, depth, seed=seed) for model, depth in POINTS for seed in seeds]


def measure(data: Dataset, recipe: Recipe) -> Run:
    """A model with a single output has no hidden layer, so its energy is that of its scores."""
    epochs = list(train(data, recipe, snapshots=True))
    best = best_epoch(epochs)
    first, *_, final = (epoch.snapshot for epoch in epochs if epoch.snapshot)
    hidden = max(len(first.energies) - 2, 0)
    return Run(
        recipe.model,
        recipe.layers,
        recipe.seed,
        best.number,
        best.test_accuracy,
        best.validation_accuracy,
        best.train_accuracy,
        max(epoch.train_accuracy for epoch in epochs),
        first.energies[hidden],
        final.energies[hidden],
        first.gradients[0],
        final.gradients[0],
    )


def as_csv(runs: Iterable[Run]) -> str:
    """The versions are columns rather than a comment, so that any spreadsheet reads the file."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*(field.name for field in fields(Run)), "format", "torch"])
    for run in runs:
        cells = (
            f"{cell:.5g}" if isinstance(cell, float) else cell for cell in asdict(run).values()
        )
        writer.writerow([*cells, FORMAT, torch.__version__])
    return text.getvalue()


@dataclass(frozen=True)
class Study:
    runs: tuple[Run, ...]
    torch_version: str

    @classmethod
    def from_csv(cls, text: str) -> "Study":
        try:
            rows = list(csv.DictReader(io.StringIO(text), restval=""))
            (version,) = {row["torch"] for row in rows}
            if {row["format"] for row in rows} != {str(FORMAT)}:
                raise ValueError("another format")
            runs = tuple(Run(*(f.type(row[f.name]) for f in fields(Run))) for row in rows)  # type: ignore[operator]
            if {(run.model, run.layers) for run in runs} != set(POINTS):
                raise ValueError("other models or depths")
        except (KeyError, ValueError, csv.Error) as error:
            raise GraphError(
                "The stored results cannot be read. Make them again with gcn-lab study."
            ) from error
        return cls(runs, version)

    def __hash__(self) -> int:
        return hash((self.runs[:1], len(self.runs)))  # quick, since caches are keyed on a study

    @property
    def seeds(self) -> list[int]:
        return sorted({run.seed for run in self.runs})

    def at(self, model: str, layers: int) -> list[Run]:
        return [run for run in self.runs if (run.model, run.layers) == (model, layers)]

    def values(self, model: str, layers: int, column: str) -> list[float]:
        """One for each seed."""
        return [getattr(run, column) for run in self.at(model, layers)]
