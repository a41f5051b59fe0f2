"""The student's graph in each form that the lab needs."""

from __future__ import annotations

import hashlib
import weakref
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property

import torch

from gcn_core.errors import N_, GraphError
from gcn_core.examples.example import Example
from gcn_core.examples.layout import lay_out
from gcn_core.numerics.projection import two_columns
from gcn_core.readers.document import document_text
from gcn_core.readers.loaded import Loaded
from gcn_core.training.dataset import Dataset, can_split, from_classes
from gcn_lab.runs.derived import private
from gcn_lab.state.common import OWN, OWN_WEIGHTED
from gcn_lab.state.link_form import link_form

MOST_CLASSES = 50  # more than this are names rather than classes, and are not used
LEAST_BYTES, BYTES_A_LETTER = 2**20, 16
STANDARDIZED = N_(
    "Your features are standardized for training: each is shifted to mean 0, and all are brought "
    "to one scale. A feature is only scaled if it is constant, or is one of over 50 and mostly "
    "zero."
)


class OwnGraph:
    """Only a request that names its digest gets it. No shared cache may hold on to it."""

    def __init__(self, loaded: Loaded) -> None:
        positions = loaded.positions
        if positions is None:
            positions = lay_out(loaded.graph).double().round(decimals=2)
        self.loaded = replace(loaded, positions=positions)
        self.text = document_text(self.loaded)
        self.digest = hashlib.sha256(self.text.encode()).hexdigest()
        self.link_form = link_form(self.text)

        known = dict.fromkeys(name for name in loaded.classes or () if name is not None)
        number = {name: i for i, name in enumerate(known)} if len(known) <= MOST_CLASSES else {}
        self.class_names = tuple(number)
        classes = loaded.classes or [None] * loaded.graph.num_nodes
        self.classes = torch.tensor(
            [-1 if name is None else number.get(name, -1) for name in classes]
        )
        groups = torch.where(self.classes < 0, len(number), self.classes)
        features = None if loaded.features is None else two_columns(loaded.features)
        unweighted = replace(loaded.graph, weights=torch.ones_like(loaded.graph.weights))
        self.examples = {OWN: Example(unweighted, positions, groups, features, self.class_names)}
        if (loaded.graph.weights != 1).any():
            self.examples[OWN_WEIGHTED] = replace(self.examples[OWN], graph=loaded.graph)
        self.size = LEAST_BYTES + BYTES_A_LETTER * len(self.text)  # with its results, roughly
        for example in self.examples.values():
            private(example, self.size)
            # Its cache refers back to it, and would otherwise wait for a full collection.
            weakref.finalize(self, example.derived.clear)

    @property
    def can_train(self) -> bool:
        return can_split(self.classes)

    @cached_property
    def datasets(self) -> dict[str, Dataset]:
        return {
            name: replace(
                from_classes(example.graph, self.loaded.features, self.classes),
                class_names=self.class_names,
                positions=example.positions,
            )
            for name, example in self.examples.items()
        }

    def dataset(self, name: str) -> Dataset:
        if not self.can_train:
            raise GraphError(
                "To train on your graph, give its nodes from 2 to 50 classes. "
                "At least three more nodes than there are classes must have one."
            )
        return self.datasets.get(name, self.datasets[OWN])


current_own_graph: ContextVar[OwnGraph | None] = ContextVar("own_graph", default=None)


def own_graph() -> OwnGraph:
    if (graph := current_own_graph.get()) is None:
        raise GraphError("This browser has no graph of yours yet. Draw or upload one first.")
    return graph


def own_example(name: str) -> Example:
    examples = own_graph().examples
    return examples.get(name, examples[OWN])


def own_dataset(name: str) -> Dataset:
    return own_graph().dataset(name)
