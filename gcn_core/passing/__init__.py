"""One idea of a layer: nodes send messages, aggregate what arrives, and update themselves.

edges = Edges.of(graph)
steps = LAYERS["gat"].steps(edges, H, {"W": W, "a_recv": a_recv, "a_send": a_send})
steps.shares, steps.output  # the attention on each of steps.edges, and the new H
"""

from gcn_core.passing.aggregators import AGGREGATORS, Aggregator
from gcn_core.passing.edges import Edges
from gcn_core.passing.kinds import LAYERS
from gcn_core.passing.layer import Layer, Steps
from gcn_core.passing.weights import Weight

__all__ = ["AGGREGATORS", "LAYERS", "Aggregator", "Edges", "Layer", "Steps", "Weight"]
