"""Every notation, as a function that writes a networkx graph down."""

import json

import networkx as nx
import numpy as np
import pandas as pd


def each(form, between):
    """Nodes without edges come last."""

    def write(graph):
        edges = [form.format(u, v, w) for u, v, w in graph.edges(data="weight")]
        return between.join(edges + [str(node) for node in nx.isolates(graph)])

    return write


def lists(form, between):
    return lambda graph: "\n".join(
        form.format(node, between.join(map(str, graph[node]))) for node in graph
    )


def grid(graph):
    return nx.to_numpy_array(graph)


def rows(graph, between):
    return [between.join(f"{entry:g}" for entry in row) for row in grid(graph)]


def both_ways(graph):
    return np.array(graph.to_directed().edges).T


UNWEIGHTED = {
    "commas": each("{},{}", "\n"),
    "spaces": each("{} {}", "\n"),
    "dashes": each("{}-{}", ", "),
    "dashes on lines": each("{}-{}", "\n"),
    "workbench arrows": each("{}>{}", ", "),
    "arrows": each("{} -> {}", "\n"),
    "full width": each("{}－{}", "，"),
    "colons": lists("{}: {}", ", "),
    "arrows to lists": lists("{} -> {}", ", "),
    "adjlist": lambda graph: "\n".join(nx.generate_adjlist(graph)),
    "dictionary": lambda graph: str(nx.to_dict_of_lists(graph)),
    "json": lambda graph: json.dumps(nx.to_dict_of_lists(graph)),
    "sets": lambda graph: f"V = {{{', '.join(map(str, graph))}}}\nE = {set(graph.edges)}",
    "code": lambda graph: (
        f"G = nx.Graph()\nG.add_nodes_from({list(graph)})\nG.add_edges_from({list(graph.edges)})\n"
        "pos = nx.spring_layout(G, seed=1)\nnx.draw(G, pos, with_labels=True)\nplt.show()"
    ),
}
WEIGHTED = {
    "weighted commas": each("{},{},{}", "\n"),
    "headings": lambda graph: "from\tto\tweight\n" + each("{}\t{}\t{}", "\n")(graph),
    "weighted dashes": each("{}-{}: {}", ", "),
    "on the arrow": each("{} --{}--> {}".format("{0}", "{2}", "{1}"), "\n"),
    "nested dictionary": lambda graph: str(nx.to_dict_of_dicts(graph)),
    "named matrix": lambda graph: nx.to_pandas_adjacency(graph).to_csv(),
    "printed frame": lambda graph: str(nx.to_pandas_adjacency(graph)),
}
# These number the nodes from 0.
MATRICES = {
    "bare matrix": lambda graph: "\n".join(rows(graph, " ")),
    "numpy": lambda graph: f"A = np.array({grid(graph).tolist()})",
    "printed array": lambda graph: str(grid(graph)),
    "matlab": lambda graph: f"[{'; '.join(rows(graph, ' '))}]",
    "latex": lambda graph: r"\begin{pmatrix}" + r" \\ ".join(rows(graph, " & ")) + r"\end{pmatrix}",
}
# These cannot hold a node without edges.
PAIRS = {
    "tuples": lambda graph: str(list(graph.edges)),
    "lists": lambda graph: str([list(edge) for edge in graph.edges]),
    "tensor": lambda graph: f"edge_index = tensor({both_ways(graph).tolist()})",
    "frame": lambda graph: pd.DataFrame(graph.edges, columns=["source", "target"]).to_csv(),
}
