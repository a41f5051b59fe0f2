"""Formats that the lab does not read, known by how they begin, so that an error can name them."""

import re
from itertools import pairwise

from gcn_core.errors import GraphError
from gcn_core.readers.edge_columns import has_familiar_headings

_SIGNATURES = {
    "pickle": rb"\x80[\x02-\x05]",
    "PyTorch (.pt)": rb"PK\x03\x04.{26,200}data\.pkl",
    "OpenDocument": rb"PK\x03\x04.{26}mimetype",
    "Word": rb"PK\x03\x04.*word/document\.xml",
    "ZIP": rb"PK\x03\x04(?!.*xl/)(?!.{26,300}\.npy)(?=.*PK\x05\x06)",
    "MATLAB (.mat)": rb"MATLAB \d\.\d MAT",
    "HDF5": rb"\x89HDF",
    "Excel 97 (.xls)": rb"\xd0\xcf\x11\xe0",
    "Parquet": rb"PAR1\x15",
    "R (.rds, .RData)": rb"RD[XA]\d\n|X\n\0\0",
    "bzip2": rb"BZh\d1AY",
    "xz": rb"\xfd7zXZ",
    "7z": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
    "tar": rb".{257}ustar[\0 ]",
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "HTML": rb"(?i:<!doctype html|<html)",
    "UCINET DL": rb"(?i:dl[\s,]++(?:n[rcm]?\s*+=|n \d|format\b))",
    "DIMACS": rb"(?:c\b[^\n]*+\s++){0,200}+p (?:edge|col|sp|max) +\d+ +\d",
    "LEDA": rb"(?:#[^\n]*+\s++){0,20}+LEDA\.GRAPH",
    "Tulip": rb"\(tlp ",
    "graph6": rb">>(?:graph|sparse|digraph)6<<",
    "Mermaid": rb"(?:```mermaid|(?:graph|flowchart) (?:TD|TB|BT|LR|RL)\b(?!\s*+\{))",
    "TikZ": rb".{0,500}\\begin\{tikzpicture",
    "TGF": rb"(?:\d++(?: [^\d\s][^\n]*+)?\r?\n)++#\r?\n\d++ \d",
    "VNA": rb"(?i:\*node data)",
    "MOL / SDF": rb"(?:[^\n]*+\n){0,3}[ \d]{6,40}V[23]000\s",
    "MOL2": rb"(?:#[^\n]*+\s++){0,20}+@<TRIPOS>",
    "PDB": rb"(?:[A-Z][^\n]*+\n){0,2000}?(?:ATOM  |HETATM)[ \d]{5} .{19}[ \d-]{3}\.\d{3}",
}
_LGL_LINE = re.compile(r"(# )?([\w.]++)([ \t]++[\d.]++(?:e[-+]?\d++)?)?")
_SMILES_HEADING = re.compile(r"(?i:(?:[a-z]++_)?smiles?(?:_\w++)?)")
_SMILES = re.compile(
    r"(?:Cl|Br|[BCNOPSFIcnops]|\[[\w@+-]++\])(?:[BCNOPSFIHclnoprs\d=#()/\\.%-]|\[[\w@+-]++\])*+"
)
_BOND_OR_RING = re.compile(r"[CNO(]=[CNO]|C\([CNO]+\)|c1[cn]{2}|CC[CNO]")


def refuse_foreign(data: bytes) -> None:
    start = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    for name, signature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise _unread(name)


def refuse_lookalikes(text: str) -> None:
    """These would pass for an edge list, and give a graph that means nothing."""
    lines = [line.strip() for line in text[:20_000].split("\n")[:200] if line.strip()]
    if _is_lgl(lines):
        raise _unread("LGL")
    if _lists_molecules([re.split(r'[\s,;"]+', line.strip('"')) for line in lines]):
        raise GraphError(
            "This is a table of molecules in SMILES, in which each row is a graph of its own. "
            "The lab reads one graph: list the bonds of one molecule as an edge list."
        )


def _is_lgl(lines: list[str]) -> bool:
    """In LGL, "# a" names a node, and each line below it a neighbour, perhaps with a weight."""
    found = [match for match in map(_LGL_LINE.fullmatch, lines) if match]
    if not found or len(found) < len(lines) or not found[0][1]:
        return False
    hubs = {match[2] for match in found if match[1]}
    spokes = [match for match in found if not match[1]]
    has_blocks = any(below[1] and not above[1] for above, below in pairwise(found))
    could_be_edges = any(match[3] and match[2].isdecimal() for match in spokes)
    return has_blocks and (not could_be_edges or any(match[2] in hubs for match in spokes))


def _lists_molecules(rows: list[list[str]]) -> bool:
    """An edge list may have molecules at both ends, or mention one beside its two ends."""
    if not rows or has_familiar_headings(list(enumerate(rows))):
        return False
    if headed := sum(bool(_SMILES_HEADING.fullmatch(cell)) for cell in rows[0]):
        return headed == 1 and any(_SMILES.fullmatch(cell) for row in rows[1:] for cell in row)
    found = [[c for c in row if _SMILES.fullmatch(c) and _BOND_OR_RING.search(c)] for row in rows]
    has_bonds = any(re.search("[=(]|c1", cell) for cells in found for cell in cells)
    return has_bonds and max(map(len, found)) == 1 and 2 * sum(map(len, found)) > len(rows)


def _unread(name: str) -> GraphError:
    return GraphError(
        "The lab does not read the format {format}. "
        "Unpack it, or export the graph as an edge list in CSV.",
        format=name,
    )
