"""The workbench's page."""

from gcn_core.errors import N_
from gcn_lab.state.link import Link
from gcn_lab.views.page import Figure, Page
from gcn_lab.workbench.downloads import known_graph, latex, script
from gcn_lab.workbench.figure import workbench
from gcn_lab.workbench.presets import FIRST
from gcn_lab.workbench.readouts import REPEAT
from gcn_lab.workbench.settings import (
    BUILT,
    ENDING,
    ENTRY,
    LOOKING,
    MOST_FEATURES,
    MOST_LAYERS,
    MOST_NODES,
)

MOST_LIGHT = 300  # characters typed, which bound the edges and the numbers


def _is_heavy(link: Link) -> bool:
    return link.get(ENDING.name, "").lower() == REPEAT or sum(map(len, link.values())) > MOST_LIGHT


WORKBENCH = Page(
    "workbench",
    N_("Workbench"),
    {"workbench": Figure(workbench, reads=(*BUILT, *LOOKING), is_heavy=_is_heavy)},
    settings=(*BUILT, *LOOKING, ENTRY),
    quoted=lambda: {"nodes": MOST_NODES, "features": MOST_FEATURES, "layers": MOST_LAYERS},
    common=(),
    fresh=FIRST,
    actions={"script": script, "latex": latex, "known_graph": known_graph},
    needs_server=True,
)
