"""A matrix as CSV and as LaTeX. The nodes' names stay text in both."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from torch import Tensor

from gcn_core.errors import GraphError
from gcn_lab.export.scene import Scene
from gcn_lab.runs.experiment import SMALL_GRAPH
from gcn_lab.state.numerals import superscript
from gcn_lab.views.drawing import has_names

MOST_LATEX_NODES = 40
LATEX_ESCAPES = str.maketrans(
    {letter: f"\\{letter}" for letter in "{}$&#_%"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"-": "-{}", "`": r"\textasciigrave{}", "'": r"\textquotesingle{}", '"': r'\texttt{"}'}
)


@dataclass(frozen=True)
class Matrix:
    names: Sequence[str]
    values: Tensor  # sparse or dense
    exponent: int = 0  # the entries are values · 2^exponent

    def number(self, value: float) -> float | Decimal:
        return Decimal(value) * Decimal(2) ** self.exponent if self.exponent and value else value

    def rows(self) -> Iterator[tuple[str, list[float | Decimal]]]:
        for name, row in zip(self.names, self.values.to_dense().tolist(), strict=True):
            yield name, [self.number(value) for value in row]


def _is_power(scene: Scene) -> bool:
    return scene.shows_power and scene.experiment.size <= SMALL_GRAPH


def symbol(scene: Scene) -> str:
    if not _is_power(scene) or scene.rounds == 1:
        return "S"
    return "S^∞" if scene.powers_at_limit else f"S{superscript(scene.rounds)}"


def matrix_of(scene: Scene) -> Matrix:
    """In the order on screen, which is that of the current numbering."""
    experiment = scene.experiment.plain()
    graph = experiment.renumbered_graph() if has_names(experiment.example) else None
    names = (graph or experiment.example.graph).labels
    if not _is_power(scene):
        return Matrix(names, experiment.renumbered_matrix())
    last = experiment.only(scene.rounds)
    powers, order = (last.to_infinity() if scene.powers_at_limit else last).powers(), last.order()
    return Matrix(names, powers.values[-1][order][:, order], int(powers.exponents[-1]))


def as_csv(matrix: Matrix) -> bytes:
    """A table, or for a large graph a line for each entry that is not zero."""
    text = io.StringIO()
    writer, names = csv.writer(text), [spreadsheet_text(name) for name in matrix.names]
    if len(names) <= SMALL_GRAPH:
        writer.writerow(["", *names])
        writer.writerows([spreadsheet_text(name), *row] for name, row in matrix.rows())
    else:
        S = matrix.values.coalesce()
        entries = zip(*S.indices().tolist(), S.values().tolist(), strict=True)
        writer.writerow(["row", "column", "value"])
        writer.writerows([names[i], names[j], value] for i, j, value in entries if value)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def spreadsheet_text(name: str) -> str:
    risky = name.startswith(("\t", "\r", "\n")) or name.lstrip().startswith(tuple("=+-@"))
    return f"'{name}" if risky else name


def as_latex(matrix: Matrix) -> str:
    if len(matrix.names) > MOST_LATEX_NODES:
        raise GraphError("LaTeX is for up to {count} nodes.", count=MOST_LATEX_NODES)
    lines = [
        r"% Entries have three digits. Chinese names need XeLaTeX and \usepackage{xeCJK}; "
        "other scripts, XeLaTeX and a font that has them.",
        rf"\begin{{tabular}}{{l|*{{{len(matrix.names)}}}{{r}}}}",
        " & ".join(["", *map(latex_text, matrix.names)]) + r" \\ \hline",
        *(
            " & ".join([latex_text(name), *map(_latex_number, row)]) + r" \\"
            for name, row in matrix.rows()
        ),
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def latex_text(name: str) -> str:
    """In braces, so that the line break before it cannot take a leading [ or * as its own."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return f"{{{printable.translate(LATEX_ESCAPES)}}}"


def _latex_number(number: float | Decimal) -> str:
    digits, _, power = f"{number:.3g}".partition("e")
    return rf"${digits} \times 10^{{{int(power)}}}$" if power else f"${digits}$"
