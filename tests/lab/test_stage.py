import gc

import networkx as nx
import numpy as np
import pytest
import torch

from gcn_core.examples.gallery import GALLERY
from gcn_lab.lessons.playground.figures import full_stage
from gcn_lab.state import common as s
from gcn_lab.state.kinds import Settings
from gcn_lab.views.payload import Fixed, encode
from tests.lab.client import decoded


def payload(values):
    return encode(full_stage(Settings(values)))


def views(payload):
    header = decoded(payload)
    return {view["view"]: view for row in header["stage"]["rows"] for view in row}, header["axes"]


@pytest.mark.parametrize("graph", GALLERY)
@pytest.mark.parametrize("kind", s.NORMALIZATION.options)
def test_every_graph_gives_finite_frames_a_green_badge_and_a_small_payload(graph, kind):
    values = {s.GRAPH: graph, s.NORMALIZATION: kind, s.WEIGHTS: "seeded", s.ACTIVATION: "relu"}
    shown, _ = views(whole := payload(values))
    assert set(shown["badge"]["tone"]["frames"]) == {"good"}
    assert len(whole) < 2.1e6


def test_the_matrix_and_its_row_sums_are_numpys_after_a_renumbering():
    shown, axes = views(payload({s.SHUFFLE: 3, s.SWAPS: ((0, 33),)}))
    A = nx.to_numpy_array(nx.karate_club_graph(), weight=None) + np.eye(34)
    S = A / np.sqrt(np.outer(A.sum(1), A.sum(1)))
    rounds = [4096 if k == "inf" else int(k) for k in axes["rounds"]]
    powers = np.stack([np.linalg.matrix_power(S, k) for k in rounds])
    single, power = shown["matrix"]["matrix"]["frames"]
    assert single["values"] == pytest.approx(S, abs=1e-6)
    assert power["values"]["frames"] == pytest.approx(powers, abs=1e-6)
    assert shown["matrix"]["sums"][1]["values"]["frames"][..., 0] == pytest.approx(powers.sum(2))


def test_a_large_graphs_mean_rows_all_fall_in_the_bar_at_one():
    shown, _ = views(payload({s.GRAPH: "communities-300", s.NORMALIZATION: "mean"}))
    for frame in shown["chart"]["chart"]["frames"][1]["frames"]:
        (bars,) = frame["series"]
        assert (bars["y"].max(), bars["x"][bars["y"].argmax()]) == (300, 1)


def test_the_badge_can_fail_before_anything_is_renumbered():
    shown, _ = views(payload({s.MISTAKE: "old-adjacency"}))
    assert shown["badge"]["tone"]["frames"][:2] == ["wary", "bad"]


def test_moving_the_slider_sends_nothing_new():
    assert payload({s.ROUNDS: 64, s.NODE: 7, s.ZOOM: True}) == payload({s.ROUNDS: 2})


def test_encoding_leaves_nothing_for_the_collector():
    gc.collect()
    encode({"values": Fixed(torch.ones(3))})
    assert gc.collect() == 0
