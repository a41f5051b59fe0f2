"""One measured figure, and how a table of them is printed."""

from dataclasses import dataclass

HEADING = "| What | Lab | Baseline | Lab ÷ baseline | Target | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Result:
    name: str
    unit: str
    lab: float
    baseline: float | None
    target: str
    met: bool | None  # None where a figure is only recorded

    def row(self) -> str:
        ratio = f"{self.lab / self.baseline:.3g}" if self.baseline else "–"
        verdict = {True: "yes", False: "NO", None: "–"}[self.met]
        figures = [self._figure(self.lab), self._figure(self.baseline), ratio]
        return f"| {' | '.join([self.name, *figures, self.target, verdict])} |"

    def _figure(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:,.{0 if value >= 20 or not self.unit else 2}f} {self.unit}".strip()


def within(ratio: float, name: str, unit: str, lab: float, baseline: float) -> Result:
    """The target is at most `ratio` times the baseline."""
    return Result(name, unit, lab, baseline, f"≤ {ratio}", lab <= ratio * baseline)
