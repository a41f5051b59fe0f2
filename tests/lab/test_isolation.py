"""Visitors to one server, who differ only in what is theirs, and how long it keeps their graphs."""

import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from cachetools import TTLCache

from gcn_core.readers.document import read_document_text
from gcn_lab.own import store
from gcn_lab.runs.own_graph import OwnGraph
from gcn_lab.shell.outline import FIGURES
from gcn_lab.state.common import GRAPH
from tests.lab.client import PATH, STAR, document

SHOWING_A_GRAPH = [name for name, (_page, figure) in FIGURES.items() if GRAPH in figure.reads]
NAMING_NO_NODE = ("rivals", "energy")


def named_after(owner):
    return document(names=[f"{owner}{i}" for i in range(4)])


def first_round(stage):
    (view,) = (view for row in stage["rows"] for view in row if view["view"] == "arithmetic")
    after = view["after"]
    return [after["values"]["frames"][k] * 10.0 ** after["power"]["frames"][k] for k in (0, 1)]


def row_mean(edges):
    A = np.eye(4)
    for one, other in edges:
        A[one, other] = A[other, one] = 1
    return A / A.sum(axis=1, keepdims=True)


def test_graphs_that_differ_only_in_their_edges_do_not_share_a_cached_result(lab):
    def visit(edges, seed):
        link = {"graph": "own", "norm": "mean", "features": "random", "seed": seed}
        return first_round(lab.figure("playground", own=lab.bring(document(edges)), **link))

    for seed in (3, 4, 3):  # computed side by side, and then from the cache
        with ThreadPoolExecutor(2) as visitors:
            seen = list(visitors.map(visit, (PATH, STAR), (seed, seed)))
        for edges, (before, after) in zip((PATH, STAR), seen, strict=True):
            assert after == pytest.approx(row_mean(edges) @ before, abs=1e-5)
        assert not np.allclose(seen[0][1], seen[1][1])


@pytest.mark.parametrize("name", SHOWING_A_GRAPH)
def test_no_figure_sends_a_visitors_node_names_to_another(lab, name):
    owners = ("alice", "bruno")
    links = [*({"own": lab.bring(named_after(owner))} for owner in owners), {}, {"own": ""}]
    replies = [lab.get(name, graph="own", **link) for link in links]
    assert [reply.status_code for reply in replies] == [200] * 4
    heard = [[owner for owner in owners if owner in reply.text] for reply in replies]
    own_names = [[], []] if name in NAMING_NO_NODE else [["alice"], ["bruno"]]
    assert heard == [*own_names, [], []]


@pytest.mark.parametrize("action", ["playground/script", "reach/csv", "your-graph/graph"])
def test_no_download_holds_another_visitors_graph(lab, action):
    assert "alice0" in lab.post(action, graph="own", own=lab.bring(named_after("alice"))).text
    strangers = lab.post(action, graph="own")
    assert (strangers.status_code, "alice" in strangers.text) == (200, False)


def test_an_answer_to_a_question_that_two_visitors_share_stays_with_one(lab):
    shared = {"kind": "epochs-and-hops", "seed": 5}
    before = lab.get("question", **shared).content
    assert "so the answer is" in lab.post("quiz/check", shared | {"response": ["918273"]}).text
    assert lab.get("question", **shared).content == before


def test_two_students_on_one_class_link_get_only_their_own_name_and_answer(lab):
    def hand_in(name, response):
        paper = {"topics": "training", "level": 1, "count": 1, "seed": 5}
        return lab.post("quiz/review", [name, [[response]], 1], **paper).text

    names, responses = ("alice", "bruno"), ("918273", "564738")
    with ThreadPoolExecutor(2) as students:
        reviews = students.map(hand_in, names, responses)
    heard = [[word for word in names + responses if word in review] for review in reviews]
    assert heard == [["alice", "918273"], ["bruno", "564738"]]


def test_a_full_store_lets_go_of_the_graph_least_recently_used_and_asks_for_it_again(lab):
    idle, in_use = (lab.bring(named_after(owner)) for owner in ("idle", "in use"))
    before = lab.get("playground", graph="own", own=idle).content
    lab.post("playground/script", graph="own", own=idle)
    held = weakref.ref(store.find(idle).loaded.graph)
    for number in range(10):
        store.hold(SimpleNamespace(digest=f"large {number}", size=store.MOST_BYTES // 10))
        assert lab.get("radii", graph="own", own=in_use).status_code == 200
        lab.post("playground/offer", graph="own", own=in_use)

    gc.collect()
    assert held() is None
    for reply in (lab.get("playground", own=idle), lab.post("playground/script", own=idle)):
        assert (reply.status_code, reply.headers["Cache-Control"]) == (409, "no-store")
    assert lab.bring(named_after("idle")) == idle
    assert lab.get("playground", graph="own", own=idle).content == before


def test_the_store_forgets_a_graph_that_has_not_been_used_for_a_while(monkeypatch):
    clock = SimpleNamespace(now=0)
    real = store._graphs
    monkeypatch.setattr(store, "_graphs", TTLCache(real.maxsize, real.ttl, lambda: clock.now))
    graph = weakref.ref(store.hold(OwnGraph(read_document_text(json.dumps(document())))))
    for _use in range(2):
        clock.now += store.KEPT_SECONDS - 1
        store.forget_idle()
        assert store.find(graph().digest) is graph()
    clock.now += store.KEPT_SECONDS + 1
    store.forget_idle()
    assert graph() is None
