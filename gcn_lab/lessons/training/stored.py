"""The depth study's stored results, and the figures that the lesson quotes from them."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from statistics import mean

from gcn_core.errors import GraphError
from gcn_core.training.study import Study
from gcn_lab.state.paths import ASSETS

RESULTS = ASSETS / "results"
UNKNOWN = "–"
QUOTED = (
    ("mlp", 2),
    ("gcn", 2),
    ("gcn", 16),
    ("jk-concat", 16),
    ("gat", 2),
)
SHARES = {"test": ("test_accuracy", 1), "fit": ("highest_train_accuracy", 0)}  # and decimals


def stored_file(name: str) -> Path:
    return RESULTS / f"{name}.csv"


def stored_study(name: str) -> Study | None:
    """None if there is no file. Raises GraphError if there is one that cannot be read."""
    try:
        return _parsed(stored_file(name).read_text(encoding="utf-8", errors="replace"))
    except OSError:
        return None


_parsed = lru_cache(maxsize=8)(Study.from_csv)


def quoted() -> dict[str, object]:
    """Named like cora_gcn_2_test, for the models and depths that the text speaks of."""
    figures: dict[str, object] = {}
    for name in ("cora", "citeseer"):
        study = None
        with suppress(GraphError):  # the figure says what is wrong
            study = stored_study(name)
        figures |= _figures(name, study)
    return figures


@lru_cache(maxsize=4)
def _figures(name: str, study: Study | None) -> dict[str, object]:
    figures: dict[str, object] = {f"{name}_seeds": len(study.seeds) if study else UNKNOWN}
    for model, depth in QUOTED:
        for what, (column, digits) in SHARES.items():
            share = study and f"{mean(study.values(model, depth, column)):.{digits}%}"
            figures[f"{name}_{model.replace('-', '_')}_{depth}_{what}"] = share or UNKNOWN
    return figures
