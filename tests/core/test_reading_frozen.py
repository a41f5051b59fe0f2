"""frozen_readings.jsonl holds texts, and what the release c37ee24 made of each."""

import json
from pathlib import Path

from gcn_core import GraphError, read_graph

FROZEN = Path(__file__).with_name("frozen_readings.jsonl")


def outcome(text):
    try:
        graph = read_graph(text.encode()).graph
    except GraphError:
        return {"text": text, "refused": True}
    edges = zip(graph.edges.tolist(), graph.weights.tolist(), strict=True)
    return {"text": text, "names": list(graph.labels), "edges": [[*ends, w] for ends, w in edges]}


def test_each_frozen_text_is_still_read_as_it_was():
    frozen = list(map(json.loads, FROZEN.read_bytes().splitlines()))
    assert len(frozen) > 300
    assert [entry for entry in frozen if outcome(entry["text"]) != entry] == []
