"""The pictures of an experiment with GraphSAGE, GIN or GAT, where they differ from the GCN's."""

from gcn_lab.runs.experiment import SMALL_GRAPH, Experiment
from gcn_lab.runs.frames import By
from gcn_lab.runs.other_layers import OtherLayers
from gcn_lab.state.kinds import Spec
from gcn_lab.state.language import _
from gcn_lab.views.drawing import entries
from gcn_lab.views.payload import Fixed
from gcn_lab.views.pictures import graph_view


def shares_of(run: OtherLayers) -> Fixed | By:
    """As `entries`. Attention has a frame for each stop."""
    fixed = entries(run.example, run.aggregation)
    if run.layer.has_fixed_matrix:
        return fixed
    return run.axis.by([Fixed(fixed.value | {"values": row}) for row in run.last_rounds().shares])


def layer_graph_view(run: Experiment, **options: object) -> Spec:
    view = graph_view(run)
    if isinstance(run, OtherLayers) and run.layer.has_fixed_matrix:
        view["caption"] = view["caption"] and _("edge width: share of the mean")
    elif isinstance(run, OtherLayers) and run.size > SMALL_GRAPH:
        view["entries"] = None
    elif isinstance(run, OtherLayers):
        view |= {"entries": shares_of(run), "attends": True, "caption": _("edge width: attention")}
    return view | options
