"""The training loop. It yields each epoch, so a caller can watch it, or stop by walking away."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from gcn_core.errors import GraphError
from gcn_core.training.adam import Adam
from gcn_core.training.dataset import Dataset
from gcn_core.training.model import Model, Shape
from gcn_core.training.models import MODELS
from gcn_core.training.operators import SparseMatrix
from gcn_core.training.recipe import PROTOCOLS, Recipe
from gcn_core.training.snapshot import Snapshot, snapshot_epochs, take_snapshot

WEIGHT_DECAY = 5e-4


class Diverged(GraphError):  # noqa: N818 (it reads as what happened)
    """The run cannot go on. The epochs already yielded still stand."""


@dataclass(frozen=True)
class Epoch:
    """The model after `number` steps, measured without dropout. Epoch 0 is untrained."""

    number: int
    train_loss: float
    validation_loss: float
    train_accuracy: float
    validation_accuracy: float
    test_accuracy: float
    snapshot: Snapshot | None = None


def build_model(data: Dataset, recipe: Recipe) -> Model:
    shape = Shape(data.features.shape[1], recipe.width, data.num_classes, recipe.layers)
    model = MODELS[recipe.model].build(shape, torch.Generator().manual_seed(recipe.seed))
    model.dropout_rate = recipe.dropout
    return model


def train(data: Dataset, recipe: Recipe, *, snapshots: bool = False) -> Iterator[Epoch]:
    """Epochs 0 to recipe.epochs. Snapshots only look, and do not change the run."""
    data = data.resplit(recipe.seed) if PROTOCOLS[recipe.protocol].resplits else data
    S, X = SparseMatrix.of(recipe.aggregation.matrix(data.graph)), SparseMatrix.of(data.features)
    model = build_model(data, recipe)
    optimizers = _optimizers(model, recipe)
    known, answers = data.split.train, data.classes[data.split.train]
    wanted, snapshot = snapshot_epochs(recipe.epochs) if snapshots else set(), None

    for number in range(recipe.epochs + 1):
        with torch.no_grad():
            outputs = model.eval()(S, X)
            epoch = _measured(number, outputs[-1], data)
        model.zero_grad()
        scores = model.train()(S, X)[-1]
        cross_entropy(scores.index_select(0, known), answers).backward()  # type: ignore[no-untyped-call]
        if number in wanted:
            snapshot = take_snapshot(data, recipe.aggregation, outputs, [*model.weights], snapshot)
            epoch = replace(epoch, snapshot=snapshot)
        yield epoch
        for optimizer in optimizers:
            optimizer.step()


def _optimizers(model: Model, recipe: Recipe) -> list[Adam]:
    first = model.first_layer()
    others = [p for p in model.parameters() if not any(p is one for one in first)]
    return [
        Adam(first, recipe.learning_rate, WEIGHT_DECAY),
        Adam(others, recipe.learning_rate, WEIGHT_DECAY * recipe.decays_every_layer),
    ]


def _measured(number: int, scores: Tensor, data: Dataset) -> Epoch:
    if not scores.sum().isfinite():
        raise Diverged(
            "The values outgrew floating point in epoch {epoch}. Normalize S, or use fewer layers.",
            epoch=number,
        )
    parts = data.split.train, data.split.validation, data.split.test
    pairs = [
        (scores.index_select(0, nodes), data.classes.index_select(0, nodes)) for nodes in parts
    ]
    losses = [cross_entropy(*pair).item() for pair in pairs[:2]]
    shares = [(own.argmax(dim=1) == classes).sum().item() / len(classes) for own, classes in pairs]
    return Epoch(number, losses[0], losses[1], shares[0], shares[1], shares[2])


def best_epoch(epochs: Iterable[Epoch]) -> Epoch:
    """The one whose test accuracy is reported: best on validation accuracy, then on its loss."""
    return max(epochs, key=lambda epoch: (epoch.validation_accuracy, -epoch.validation_loss))
