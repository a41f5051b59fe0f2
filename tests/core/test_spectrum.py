import math

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st

from gcn_core import Graph, GraphError, propagate
from gcn_core.examples.gallery import gallery_example
from gcn_core.normalization import Aggregation
from gcn_core.numerics.eigen import canonical_basis
from gcn_core.smoothing import dirichlet_energy, distance, limit
from gcn_core.spectrum import (
    AT_EACH_END,
    COMPLETE_UP_TO,
    contraction_rate,
    in_symmetric_form,
    response,
    reweighted_rate,
    rounds_to_shrink,
    spectrum,
)
from tests.core.strategies import ANY_WEIGHTS, aggregations, features, graphs, networks

averaging = aggregations.filter(lambda rule: rule.kind != "sum")


def named(name):
    return gallery_example(name).graph


def laplacian(network, self_loops):
    """networkx's, except that it gives a node of degree 0 a zero where I - S has a one."""
    A = nx.to_numpy_array(network) + self_loops * np.eye(len(network))
    return nx.normalized_laplacian_matrix(nx.Graph(A)).toarray() + np.diag(A.sum(1) == 0)


@given(networks(), st.booleans())
def test_the_modes_are_an_orthonormal_eigenbasis_of_networkxs_laplacian(network, self_loops):
    modes = spectrum(Graph.from_networkx(network, "weight"), self_loops=self_loops)
    basis, expected = modes.vectors.numpy(), laplacian(network, self_loops)
    assert modes.values.numpy() == pytest.approx(np.linalg.eigvalsh(expected), abs=1e-10)
    assert basis @ np.diag(modes.values) @ basis.T == pytest.approx(expected, abs=1e-10)
    assert pytest.approx(np.eye(len(basis)), abs=1e-10) == basis.T @ basis


@given(networks(ANY_WEIGHTS), st.booleans())
def test_each_component_adds_one_zero_unless_it_is_a_node_with_no_loop(network, self_loops):
    modes = spectrum(Graph.from_networkx(network, "weight"), self_loops=self_loops)
    lost = 0 if self_loops else nx.number_of_isolates(network)
    assert (
        (modes.values == 0).sum() == modes.zeros == nx.number_connected_components(network) - lost
    )


@given(graphs(), averaging, st.data())
def test_the_spectral_route_equals_the_spatial_one(graph, rule, data):
    x = data.draw(features(graph.num_nodes))[:, 0]
    modes, p = spectrum(graph, self_loops=rule.adds_loops), rule.p
    spatial = in_symmetric_form(graph, propagate(rule.matrix(graph), x, 20), rule)
    gains = response(modes.values, torch.arange(21)[:, None], p if rule.kind == "reweighted" else 1)
    spectral = gains * modes.coefficients(spatial[0]) @ modes.vectors.T
    assert spectral.numpy() == pytest.approx(spatial.numpy(), abs=1e-8)


@given(graphs(), averaging, st.data())
def test_a_round_shrinks_the_distance_by_mu_and_the_energy_by_its_square(graph, rule, data):
    H, mu = data.draw(features(graph.num_nodes)), contraction_rate(graph, rule)
    frames = propagate(rule.matrix(graph), H, 12)
    energy = dirichlet_energy(graph, frames, rule)
    assert (energy[1:] <= mu**2 * energy[:-1] + 1e-8).all()
    try:
        target = limit(graph, H, rule)
    except GraphError:
        assert mu == pytest.approx(1)
    else:
        gaps = distance(graph, frames, target, rule)
        assert (gaps[1:] <= mu * gaps[:-1] + 1e-9).all()


@given(graphs(), averaging)
def test_mu_is_the_largest_of_numpys_eigenvalues_of_s_other_than_the_ones(graph, rule):
    assume(rule.kind != "reweighted" or rule.p > 0.01)
    values = np.linalg.eigvals(rule.matrix(graph).to_dense().numpy())
    expected = np.abs(values[np.abs(values - 1) > 1e-9]).max(initial=0)
    assert contraction_rate(graph, rule) == pytest.approx(expected, abs=1e-7)


def test_a_negative_eigenvalue_sets_the_rate_of_k33():
    graph = named("bipartite")
    assert (1 - spectrum(graph, self_loops=True).values).tolist() == pytest.approx(
        [1, 0.25, 0.25, 0.25, 0.25, -0.5]
    )
    assert contraction_rate(graph, Aggregation()) == pytest.approx(0.5)
    assert spectrum(graph, self_loops=False).values[-1] == pytest.approx(2)


def test_the_karate_club_needs_about_42_rounds_to_reach_one_percent():
    mu = contraction_rate(named("karate"), Aggregation())
    assert mu == pytest.approx(0.896, abs=5e-4)
    rounds = rounds_to_shrink(mu, 0.01)
    assert mu**rounds <= 0.01 < mu ** (rounds - 1)
    assert rounds == 42


def test_a_larger_p_is_not_always_faster_on_the_six_cycle():
    modes = spectrum(named("ring"), self_loops=False)
    rates = [reweighted_rate(modes, p) for p in (0, 0.2, 0.8, 0.9, 1)]
    assert rates == pytest.approx([1, 0.9, 0.6, 0.8, 1])


def test_sum_has_no_rate():
    with pytest.raises(GraphError, match="no limit"):
        contraction_rate(named("ring"), Aggregation("sum"))


@pytest.mark.parametrize("name", ["ring", "complete", "bipartite", "grid", "karate"])
def test_repeated_eigenvalues_get_one_basis_and_sign_whatever_the_solver_returns(monkeypatch, name):
    expected, eigh = spectrum(named(name), self_loops=True), torch.linalg.eigh
    order = torch.randperm(named(name).num_nodes, generator=torch.Generator().manual_seed(1))

    def another_solver(matrix):
        values, vectors = eigh(matrix[order][:, order])
        return values, -vectors[order.argsort()]

    monkeypatch.setattr(torch.linalg, "eigh", another_solver)
    assert torch.allclose(spectrum(named(name), self_loops=True).vectors, expected.vectors)


def test_the_canonical_basis_of_a_coordinate_plane_is_its_axes():
    cos, sin = math.cos(2), math.sin(2)
    turned = torch.tensor([[0, 0], [cos, -sin], [sin, cos]], dtype=torch.float64)
    assert canonical_basis(turned).numpy() == pytest.approx(np.eye(3)[:, 1:])


LARGE = COMPLETE_UP_TO + 20


@pytest.mark.slow
@pytest.mark.parametrize("self_loops", [True, False])
@pytest.mark.parametrize(
    "network",
    [
        nx.gnm_random_graph(LARGE + 40, 4 * LARGE, seed=0),
        nx.path_graph(LARGE),
        nx.star_graph(LARGE),
        nx.disjoint_union_all([nx.path_graph(3)] * 170 + [nx.path_graph(12), nx.empty_graph(9)]),
    ],
    ids=["random", "path", "star", "many components"],
)
def test_a_large_graph_gives_true_modes_at_both_ends_and_the_true_rate(network, self_loops):
    graph, L = Graph.from_networkx(network), laplacian(network, self_loops)
    modes, expected = spectrum(graph, self_loops=self_loops), np.linalg.eigvalsh(L)
    assert not modes.complete
    assert len(modes.values) <= 3 * AT_EACH_END
    assert modes.values[[0, -1]].tolist() == pytest.approx(expected[[0, -1]], abs=1e-9)
    assert L @ modes.vectors.numpy() == pytest.approx(
        (modes.vectors * modes.values).numpy(), abs=1e-9
    )
    mu = np.abs(1 - expected[expected > 1e-9]).max()
    assert contraction_rate(graph, Aggregation("mean", self_loops)) == pytest.approx(mu, abs=1e-9)
