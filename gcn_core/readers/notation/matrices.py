"""A matrix of numbers, as it is typed or pasted. Its cells stay text, for gcn_core/numerals.py."""

import re
from dataclasses import dataclass

from gcn_core.errors import GraphError
from gcn_core.readers.loaded import Note
from gcn_core.readers.notation.brackets import NARROW, Group, parse
from gcn_core.readers.notation.printouts import tidied
from gcn_core.readers.text import shortened

PLAIN = str.maketrans(
    {0xFF01 + i: 0x21 + i for i in range(94)}  # the full-width forms
    | {ord(a): ord(b) for a, b in ("−-", "–-", "—-", "、,", "\u3000 ", "\xa0 ", '“"', '”"')}
)
_GRID = r"\{(?:\w{0,9}matrix\*?|array)\}"
_LATEX = [
    (r"(?<!\\)\\[][,;! ]|\$|\\(?:left|right)\b|\\(?:begin|end)\{(?:equation|align)\*?\}", ""),
    (r"\\(?:text|math|bold)\w{0,6}\{([^{}]{0,80})\}", r"\1"),
    (r"\{,\}", "."),
    (rf"(?s)\\begin{_GRID}(?:\{{[lcr| ]++\}})?(.*?)(?:\\end{_GRID}|\Z)", r"[\1]"),
]
_ROOT = r"(?:√|sqrt)"
_TERMS = r"((?:[^][(){}\s,;]| [+-] )++)"
# A number's own brackets become ⁅ and ⁆, so that they are not taken for those of a row.
_OWN_BRACKETS = re.compile(
    rf"(?:(?<=[√/*^⁆])|(?<=sqrt)|(?<=frac))[({{]{_TERMS}[)}}]"
    rf"|(?<![a-z])\({_TERMS}\)(?=[/*^√]| ?I$)|(?<=[\d-])\((?=[^()]*√){_TERMS}\)"
)
_NAME = re.compile(r"\A(?:[^\W\d][^\n=:\[,;]{0,40}[=:]|\\[^\n=\[]{1,40}=)\s*+")
_FACTOR = re.compile(
    r"([-+]|(?=[^\s\[(]*\d)(?![a-z]\w*[ (])[^][\s(),;]+?)"
    r"(?:[*·×]\s*+(?=\[|[\w.]+\(|I)|\*\n| ?(?=\[|I|(?:np|torch)\.\w+\())"
)
_IDENTITY = re.compile(r"I|(?:I_?|(?:\w+\.)?eye)[{(]?([1-9]\d?)[})]?")
_TRANSPOSED = re.compile(r"(?<=[])])(?:\.T|\.t\(\)|\.?'|ᵀ|\^⁅?(?:T|\\top)⁆?)\Z")
_MAKER = re.compile(r"(?:\w+\.)*(?:\w*tensor|(?:as)?array|mat(?:rix)?|parameter|constant)|", re.I)


@dataclass(frozen=True)
class TypedMatrix:
    rows: list[list[str]]  # they may differ in length
    factor: str = "1"  # of every cell, as in 1/2 [1 1; 1 1]
    is_transposed: bool = False
    notes: tuple[Note, ...] = ()


def read_typed_matrix(text: str, identity: int = 0) -> TypedMatrix:
    """A line or a semicolon ends a row. `identity` is the size of I, where I is allowed."""
    text, notes = _with_points(_without_latex(text.translate(NARROW).translate(PLAIN)))
    text = re.sub(r"\] +(?=\[|$)", "]", _with_whole_numbers(text), flags=re.MULTILINE)
    text = _NAME.sub("", tidied(text).strip()).rstrip(";, \n")
    factor = "1"
    if found := _FACTOR.match(text):
        factor, text = found[1] + "1" if found[1] in "+-" else found[1], text[found.end() :]
    text, transposes = _TRANSPOSED.subn("", text)
    if (found := _IDENTITY.fullmatch(text)) and (size := int(found[1] or identity)):
        rows = [[str(int(i == j)) for j in range(size)] for i in range(size)]
    else:
        rows = _rows(parse(_with_whole_rows(text)))
    cells = [[_bracketed(cell) for cell in row] for row in rows]
    return TypedMatrix(cells, _bracketed(factor), bool(transposes), notes)


def _without_latex(text: str) -> str:
    text = re.sub("[\r⎡⎢⎣⎛⎜⎝⎤⎥⎦⎞⎟⎠]", "", text)
    if "\\begin" in text:  # there, only & and \\ part the numbers
        text = re.sub(r"(?<![\d\s])\s++|\s++(?![\d.])", "", re.sub(r"(?<!\\)\\ ", "", text))
    for pattern, plain in _LATEX:
        text = re.sub(pattern, plain, text)
    return re.sub(r"\\\\(?:\[\w++\])?", ";", text).replace("&", "\t")


def _with_points(text: str) -> tuple[str, tuple[Note, ...]]:
    """Where spaces part the numbers, as in 0,5 1,5, a comma is a decimal mark."""
    can_be_marks = "," in text and not re.search(r"(?<!\d),|,(?!\d)|[.,]\d++,|,\d++\.", text)
    if can_be_marks and re.search(r"\d[ \t]++-?\d|,0\d", text):
        return text.replace(",", "."), (Note("The commas were read as decimal marks."),)
    if can_be_marks and re.search(r"(?<!\d)0,[2-9]|,\d\d|,5", text):
        note = Note("A comma was read as parting two numbers. For a decimal, write 0.5.")
        return text, (note,)
    return text, ()


def _with_whole_numbers(text: str) -> str:
    """1 / (1 + √2) becomes one word. But 1 - 2 may be two numbers, so it is left to be refused."""
    text = re.sub(r" ?([/*^·×]) ?", r"\1", text)
    for _depth in range(6):
        text = _OWN_BRACKETS.sub(lambda found: f"⁅{found[0][1:-1].replace(' ', '')}⁆", text)
    text = re.sub(rf"(?<=[\d⁆]) ([+-]) (?=[^\s,;]{{0,40}}{_ROOT})", r"\1", text)
    return re.sub(rf"({_ROOT}[^\s,;]{{1,40}}) ([+-]) ", r"\1\2", text)


def _with_whole_rows(text: str) -> str:
    """NumPy and torch break a long row inside its own brackets."""
    if re.search(r"\[\s*+\[[^][;]*+\][\s,]*+\[", text):
        return text.replace("\n", " ")
    return re.sub(r", *+\n", "\n", text)


def _bracketed(cell: str) -> str:
    return cell.replace("⁅", "(").replace("⁆", ")")


def _rows(group: Group) -> list[list[str]]:
    """A call's named arguments, such as grad_fn, say nothing of the numbers."""
    given = group.unnamed()
    if not _MAKER.fullmatch(group.call) or (group.call and len(given) != 1):
        raise GraphError(
            "Code is not run here, so “{call}” cannot be read. Paste the numbers that it prints.",
            call=shortened(group.call),
        )
    if group.keys and not group.call:
        raise _several()
    if group.is_flat and not group.call:
        lines = (" ".join(str(group.items[i]) for i in span) for _line, span in group.rows())
        return [line.split() for line in lines]
    parts = [[item.split()] if isinstance(item, str) else _rows(item) for item in given]
    if len(parts) > 1 and any(len(rows) > 1 for rows in parts):
        raise _several()
    if len(parts) > 1 and any(isinstance(item, str) for item in given):
        raise _several()
    return [row for rows in parts for row in rows]


def _several() -> GraphError:
    return GraphError("This box takes one matrix, and nothing beside it.")
