"""Charts. `plot_view` is Plotly and holds still; `chart_view` is a canvas that changes each frame.

A colour is "$0" to "$7" for the series palette, or "$ink", "$muted", "$accent", "$highlight".
The browser fills in the light or dark value.
"""

import math
from collections.abc import Sequence

from torch import Tensor

from gcn_lab.runs.frames import By
from gcn_lab.state.kinds import Spec
from gcn_lab.views.payload import Fixed

Numbers = Tensor | Sequence[float]
DASHES = ("solid", "dash", "dot", "dashdot")  # so that colour is never the only signal


def listed(numbers: Numbers) -> list[float | None]:
    """Five digits are enough for a curve. What is not finite leaves a gap."""
    values = numbers.tolist() if isinstance(numbers, Tensor) else numbers
    return [float(f"{value:.5g}") if math.isfinite(value) else None for value in values]


def curve(name: str, x: Numbers, y: Numbers, style: int = 0, **trace: object) -> Spec:
    """A Plotly line. `style` picks its colour and dash together."""
    line = {"color": f"${style % 8}", "dash": DASHES[style % len(DASHES)], "width": 2.2}
    base = {"type": "scatter", "mode": "lines", "name": name, "line": line}
    return base | {"x": listed(x), "y": listed(y)} | trace


def plot_axis(title: str, **options: object) -> Spec:
    return {"title": {"text": title}} | options


def log_axis(title: str, **options: object) -> Spec:
    return plot_axis(title, type="log", exponentformat="power") | options


def plot_view(
    title: str,
    traces: Sequence[Spec],
    x: Spec,
    y: Spec,
    cursor: By | float | None = None,
    layout: Spec | None = None,
    **options: object,
) -> Spec:
    """Every text is drawn as it is written, with no markup. For a subscript use Unicode: E₀."""
    figure = {"data": traces, "layout": {"xaxis": x, "yaxis": y} | (layout or {})}
    return {"view": "plot", "title": title, "figure": Fixed(figure), "cursor": cursor} | options


def series(mark: str, x: Tensor | By, y: Tensor | By, **options: object) -> Spec:
    """`mark` is "line", "bars", "stems" or "dots". Options are listed in views/chart.js."""
    return {"mark": mark, "x": x, "y": y} | options


def chart_view(title: str | By, chart: Spec | By, **options: object) -> Spec:
    """`chart` holds `series`, the ranges `x` and `y`, `xLabel` and `yLabel`."""
    return {"view": "chart", "title": title, "chart": chart} | options
