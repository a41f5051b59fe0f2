"""The workbench's page. Its figure loads on first use: sympy takes most of a second, and 30 MB."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from gcn_core.errors import N_
from gcn_lab.views.page import Figure, Page
from gcn_lab.workbench.presets import FIRST
from gcn_lab.workbench.settings import BUILT, ENTRY, LOOKING, MOST_FEATURES, MOST_LAYERS, MOST_NODES


def _on_first_use(module: str, function: str) -> Callable[..., Any]:
    return lambda *given: getattr(import_module(f"gcn_lab.workbench.{module}"), function)(*given)


WORKBENCH = Page(
    "workbench",
    N_("Workbench"),
    {"workbench": Figure(_on_first_use("figure", "workbench"), reads=(*BUILT, *LOOKING))},
    settings=(*BUILT, *LOOKING, ENTRY),
    quoted=lambda: {"nodes": MOST_NODES, "features": MOST_FEATURES, "layers": MOST_LAYERS},
    common=(),
    fresh=FIRST,
    actions={name: _on_first_use("downloads", name) for name in ("script", "latex", "known_graph")},
    needs_server=True,
)
