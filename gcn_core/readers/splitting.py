"""From text to a table: lines, comments, quotes and cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from gcn_core.errors import GraphError
from gcn_core.readers.loaded import Note
from gcn_core.readers.separators import NARROW, SPACES, doubted, find_separator
from gcn_core.readers.table import Row, Table, head_of

LONGEST_LINE = MOST_LINES = 1_000_000
SAMPLE_LINES, SAMPLE_SIZE = 200, 100_000

COMMENT_MARKS = ("#", "%", "//")
PLAIN_COMMENT = re.compile(r"(#+|%+|//+)( |\s*$)")  # #this may be a name instead
_HASHTAG = re.compile(r"(?:[^,;|\t，]*[,;|\t，] *|\S+ +)[#%]\w")
_TRAILING_COMMENT = re.compile(r"\s#\s.*")
_EXCEL_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_NETWORKX_EDGE = re.compile(r"([^\s,]+[\s,][^\s,]+[\s,])\{('.*)?\}\s*")
_NETWORKX_WEIGHT = re.compile(r"'weight': ([^,}]+)")


def split_text(text: str, separator: str | None = None) -> Table:
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise GraphError("The separator must be one character, and not a quote or a line end.")
    check_lines(text)
    if declared := _EXCEL_SEPARATOR.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    sample = _sample(text)
    hashtags = any(map(_HASHTAG.match, sample))
    other = None
    if separator is None:
        data = [line for line in sample if hashtags or not line.lstrip().startswith(COMMENT_MARKS)]
        separator, other = find_separator(data)
    mark, notes = separator, [doubted(separator, other)] if other else []

    def is_comment(line: str) -> bool:
        return line.startswith(COMMENT_MARKS) and not (hashtags and not PLAIN_COMMENT.match(line))

    def rows() -> Iterator[Row]:
        lines = _lines(text)
        for number, line in lines:
            if not (stripped := line.strip()) or is_comment(stripped):
                continue
            if '"' in line:
                cells = _quoted_cells(number, line, lines, mark)
            else:
                cells = _cells(_without_attributes(line) if stripped[-1] == "}" else line, mark)
            if any(cells):
                yield number, cells

    if not hashtags and (line := _doubtful_comment(text, mark)):
        notes.append(
            Note(
                "Line {line} and others that begin with #, % or // were skipped as comments. "
                "Put quotes around a name that begins that way.",
                line=line,
            )
        )
    head = head_of(rows())
    above = takewhile(lambda row: row[0] < head[0][0], islice(_lines(text), SAMPLE_LINES))
    comments = [line.strip().lstrip("#%/ ") for _, line in above if line.strip()]
    return Table(rows, head, mark, notes, _cells(comments[-1], mark) if comments else (), other)


def check_lines(text: str) -> None:
    if text.count("\n") > MOST_LINES:
        raise GraphError("The table has more than the limit of 1,000,000 lines.")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if len(line) > LONGEST_LINE:
            raise GraphError(
                "Line {line} is longer than the limit of 1,000,000 characters.", line=number
            )
        yield number, line


def _sample(text: str) -> list[str]:
    sample: list[str] = []
    size, in_quotes = 0, False
    for _, line in _lines(text):
        if in_quotes:
            sample[-1] += line
        elif (stripped := line.strip()) and not PLAIN_COMMENT.match(stripped):
            sample.append(_without_attributes(line))
        else:
            continue
        in_quotes ^= line.count('"') % 2 == 1 and not sample[-1].startswith(COMMENT_MARKS)
        size += len(line)
        if (len(sample) == SAMPLE_LINES and not in_quotes) or size > SAMPLE_SIZE:
            break
    return sample


def _doubtful_comment(text: str, mark: str) -> int | None:
    """The first comment that reads like a row."""
    found = re.search(rf"(?<![^\r\n])(?:[#%]|//)\w[^\r\n]*?{re.escape(mark)}", text)
    return 1 + text.count("\n", 0, found.start()) if found else None


def _without_attributes(line: str) -> str:
    """networkx writes an edge as a b {'weight': 2}."""
    if not (edge := _NETWORKX_EDGE.fullmatch(line)):
        return line
    weight = _NETWORKX_WEIGHT.search(edge[2] or "")
    return f"{edge[1]}{weight[1] if weight else ''}\n"


def _cells(line: str, mark: str) -> list[str]:
    if mark == SPACES:
        return (_TRAILING_COMMENT.sub("", line) if "#" in line else line).split()
    if mark in NARROW:
        line = line.replace(NARROW[mark], mark)
    return list(map(str.strip, line.split(mark)))


def _quoted_cells(number: int, line: str, rest: Iterator[tuple[int, str]], mark: str) -> list[str]:
    """A quoted cell may run on into the following lines, which it takes from `rest`."""
    if mark == SPACES:
        line = line.replace("\t", " ").lstrip()
    elif mark in NARROW and mark not in line:
        mark = NARROW[mark]
    padded = rf'((?:^|{re.escape(mark)}) *+"(?:[^"]|"")*+") ++(?={re.escape(mark)}|\s*$)'
    if mark != SPACES and '" ' in line:  # csv allows spaces before a quoted cell, but not after
        line = re.sub(padded, r"\1", line)
    source = chain([line], (more for _, more in islice(rest, SAMPLE_LINES)))
    try:
        cells = next(csv.reader(source, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise GraphError(
            "Line {line} opens a quote that does not close at the end of a cell. "
            "The file may be cut off.",
            line=number,
        ) from error
    return [cell.strip() for cell in cells]
