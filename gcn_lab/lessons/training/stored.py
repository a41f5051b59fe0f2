"""The depth study's stored results, and the figures that the lesson quotes from them."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from statistics import mean, median

from gcn_core.errors import GraphError
from gcn_core.training.models import DEPTHS
from gcn_core.training.study import Study
from gcn_lab.state.numerals import magnitude
from gcn_lab.state.paths import ASSETS

RESULTS = ASSETS / "results"
UNKNOWN = "–"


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
    """Named like cora_gcn_8_test, for the models and depths that the text speaks of."""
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
    for model in ("mlp", "gcn", "residual", "jk-concat", "reweighted", "appnp", "pairnorm"):
        for depth in DEPTHS:
            for what, text in _point(study, model, depth).items():
                figures[f"{name}_{model.replace('-', '_')}_{depth}_{what}"] = text
    return figures


def _point(study: Study | None, model: str, depth: int) -> dict[str, str]:
    if study is None:
        return dict.fromkeys(("test", "fit", "fits", "energy", "gradient"), UNKNOWN)
    runs = study.at(model, depth)
    fits = [run.highest_train_accuracy for run in runs]
    gradient = median(run.first_gradient for run in runs)
    return {
        "test": f"{mean(run.test_accuracy for run in runs):.1%}",
        "fit": f"{mean(fits):.0%}",
        "fits": f"{min(fits):.0%}–{max(fits):.0%}",
        "energy": f"{median(run.final_energy for run in runs):#.2g}",
        "gradient": f"{gradient:,.0f}" if gradient >= 10 else magnitude(gradient),
    }
