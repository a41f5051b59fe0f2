"""What students type or paste into the workbench is read as they mean it, or refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, sqrt

from gcn_core import GraphError
from gcn_lab.workbench.network import read_network
from gcn_lab.workbench.typed import read_features, read_matrix, read_number


@pytest.mark.parametrize(
    "text",
    [
        "1 -0.5\n0 2",
        "[1, -1/2; 0, 2]",
        "[[1, -.5], [0, 2]]",
        "(1, −1 / 2), (0, 2)",
        "1\t-5e-1\r\n0\t+2\r\n",
        "torch.tensor([[1., -0.5000],\n [0., 2.]], dtype=torch.float64)",
        "np.array([[ 1.  -0.5]\n [ 0.   2. ]])",
        r"\begin{bmatrix} 1 & -\frac{1}{2} \\ 0 & \sqrt{4} \end{bmatrix}",
        "１，－０．５；０，２",
    ],
)
def test_each_notation_gives_the_same_matrix(text):
    assert read_matrix(text).tolist() == [[1, Rational(-1, 2)], [0, 2]]


@pytest.mark.parametrize(
    "text", ["1/(2√3)", "1/sqrt(12)", "√3/6", "1/(2*sqrt(3))", r"\frac{1}{2\sqrt{3}}"]
)
def test_a_root_stays_exact(text):
    assert read_number(text) == sqrt(3) / 6


@pytest.mark.parametrize(
    "text", ["1/0", "1/2√3", "2**3", "1+1", "nan", "1e99", "x", "2²", "-", "1 2; 3", "1 " * 401]
)
def test_what_is_no_plain_matrix_is_refused(text):
    with pytest.raises(GraphError):
        read_matrix(text)


@pytest.mark.parametrize("text", ["3; 5", "3 5", "B: 5; A: 3", "A: [3]\nB: [5]"])
def test_features_are_a_row_for_each_node(text):
    assert read_features(text, ["A", "B"]).tolist() == [[3], [5]]


@pytest.mark.parametrize(
    ("text", "arcs"),
    [
        ("B - A", "AB BA"),
        ("A->B<-C; D", "AB CB"),
        ("A→B↔C", "AB BC CB"),
        ("A>B\nA>B, A>A", "AA AB"),
        ("[(0, 1)]", "01 10"),
        ("[[0, 1], [0, 0]]", "01"),
        ("甲－乙，丙", "乙甲 甲乙"),
    ],
)
def test_edges_keep_their_directions(text, arcs):
    network = read_network(text)
    assert " ".join(sorted(network.names[i] + network.names[j] for i, j in network.arcs)) == arcs


def test_nodes_come_in_counting_order_and_edges_take_weights():
    network = read_network("v10>v2: 1/2, v1")
    assert (network.names, network.arcs) == (("v1", "v2", "v10"), {(2, 1): Rational(1, 2)})


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text('01.e/√-><:;, \n"()[]AI\\{}²٣', max_size=14))
def test_any_text_is_read_or_gets_a_message(text):
    for read in (read_network, lambda text: read_features(text, ["A", "I"])):
        try:
            assert read(text) is not None
        except GraphError as error:
            assert str(error).endswith(".")  # noqa: PT017
