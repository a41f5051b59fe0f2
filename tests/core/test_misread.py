"""Files that are easy to read as something else. misread/expected.tsv has their right values."""

import csv
import re
from pathlib import Path

import pytest

from gcn_core import GraphError, read_graph

FOLDER = Path(__file__).parent / "misread"
ROWS = csv.DictReader((FOLDER / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")


def outcome(row):
    """What was found, and what was said about it."""
    table = FOLDER / row["node table"] if row["node table"] else None
    try:
        loaded = read_graph(FOLDER / row["file"], nodes=table)
    except GraphError as error:
        return None, str(error)
    found = {
        "nodes": str(loaded.graph.num_nodes),
        "edges": str(loaded.graph.num_edges),
        "a name": row["a name"] if row["a name"] in loaded.graph.labels else None,
        "features": str(0 if loaded.features is None else loaded.features.shape[1]),
        "classes": str(len(set(loaded.classes or ()) - {None})),
        "total weight": f"{loaded.graph.weights.sum():g}",
    }
    return found, "\n".join(loaded.notes)


@pytest.mark.parametrize("row", list(ROWS), ids=lambda row: row["file"])
def test_a_file_is_read_rightly_or_else_the_doubt_is_named(row):
    found, said = outcome(row)
    if not (row["or says"] and re.search(row["or says"], said)):
        assert found, said
        assert found == {key: row[key] or value for key, value in found.items()}
