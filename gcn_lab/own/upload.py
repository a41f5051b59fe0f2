"""Paste or upload a graph, and see how it was read. assets/web/tools/upload.js is the form."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from gcn_core.errors import N_, GraphError
from gcn_core.readers import FORMATS, NO_EDGES, read_graph, with_nodes
from gcn_core.readers.document import document_text
from gcn_core.readers.loaded import MOST_BYTES, Loaded, Options
from gcn_core.readers.structured import STRUCTURED
from gcn_lab.state.kinds import Settings, Spec
from gcn_lab.state.language import _, explained
from gcn_lab.views.page import posted
from gcn_lab.views.stage import stage

SEPARATORS = {
    ",": N_("Comma"),
    ";": N_("Semicolon"),
    "\t": N_("Tab"),
    " ": N_("Spaces"),
    "|": N_("Vertical bar"),
    "，": N_("Full-width comma"),
    "；": "；",
    "、": "、",
}
ROLES = {
    "name": N_("Node name"),
    "feature": N_("Feature"),
    "class": N_("Class"),
    "unused": N_("Not used"),
}
PREVIEWED_EDGES, MOST_COLUMNS = 5, 50


@dataclass(frozen=True)
class Offer:
    """The first line of a request. The graph's `size` bytes follow, and then any node table."""

    size: int
    options: Options
    reading: int = 0  # its place in a tie


def upload_stage() -> Spec:
    words = {
        "file": _("Choose a graph file"),
        "paste": _("Or paste edges, a matrix or a printout"),
        "table": _("Node table of features and classes (optional)"),
        "remove": _("Remove {name}"),
        "pasted": _("Pasted graph"),
        "empty": _("A preview appears here. Your current graph stays until you replace it."),
        "tooLarge": _("The file is larger than the limit of 10 MB."),
        "reading": _("Reading the file…"),
        "layingOut": _("Laying the graph out…"),
        "tie": _("This can be read in more than one way. Choose the one that you meant."),
        "automatic": _("Automatic"),
        "columns": _("What the node table holds"),
        "use": _("Use this graph"),
    }
    return stage(tool={"kind": "upload", "mostBytes": MOST_BYTES, "words": words})


def preview(_settings: Settings, body: bytes) -> Spec:
    """A refusal keeps its menus, since one of them may be the way out."""
    line, _newline, files = body.partition(b"\n")
    offer = posted(line, Offer)
    graph_file, table = files[: offer.size], files[offer.size :]
    choices = []
    try:
        readings = _readings(graph_file, offer.options)
        choices = [_described(*reading) for reading in readings]
        loaded, _why = readings[offer.reading if 0 <= offer.reading < len(readings) else 0]
        if table:
            loaded = with_nodes(loaded, table, offer.options.roles)
    except GraphError as error:
        menus = list(_menus(offer.options, ()))
        return {"problem": explained(error), "readings": choices, "menus": menus}
    offered = [rival.note for rival in loaded.rivals]
    notes = [_(note.template, **note.details) for note in loaded.notes if note not in offered]
    return {
        "problem": notes.pop(0) if NO_EDGES in loaded.notes else "",
        "counts": _counts(loaded),
        "edges": "\n".join(_first_edges(loaded)),
        "notes": notes,
        "readings": choices,
        "menus": list(_menus(loaded.understood, loaded.columns)),
        "roles": loaded.understood.roles,
        "columns": loaded.node_columns[:MOST_COLUMNS],
        "roleNames": [(role, _(name)) for role, name in ROLES.items()],
        "text": document_text(loaded),
    }


def _readings(graph_file: bytes, options: Options) -> list[tuple[Loaded, str]]:
    """The likeliest reading, and then each that ties with it, with the reason."""
    likeliest = read_graph(graph_file, options=options)
    readings = [(likeliest, "")]
    for rival in likeliest.rivals:
        with suppress(GraphError):  # it may fail below the rows on which it was judged
            other = read_graph(graph_file, options=rival.options)
            readings.append((other, _(rival.note.template, **rival.note.details)))
    return readings


def _described(loaded: Loaded, why: str) -> Spec:
    return {
        "title": _(FORMATS[str(loaded.understood.format)].title),
        "why": why,
        "edges": ", ".join(_first_edges(loaded)),
        "options": asdict(replace(loaded.understood, roles=None)),
    }


def _counts(loaded: Loaded) -> str:
    return _(
        "Nodes: {nodes} · Edges: {edges} · Features: {features} · Classes: {classes}",
        nodes=f"{loaded.graph.num_nodes:,}",
        edges=f"{loaded.graph.num_edges:,}",
        features=f"{0 if loaded.features is None else loaded.features.shape[1]:,}",
        classes=f"{len(set(loaded.classes or ()) - {None}):,}",
    )


def _first_edges(loaded: Loaded) -> list[str]:
    graph, names = loaded.graph, loaded.graph.labels
    weighted = bool((graph.weights != 1).any())
    shown = zip(graph.edges[:PREVIEWED_EDGES].tolist(), graph.weights.tolist(), strict=False)
    lines = [f"{names[i][:60]} — {names[j][:60]}" + f" ({w:g})" * weighted for (i, j), w in shown]
    return lines + ["…"] * (graph.num_edges > PREVIEWED_EDGES)


def _menus(understood: Options, columns: tuple[str, ...]) -> Iterator[Spec]:
    """They show how the file was read. Changing one reads it again."""

    def menu(field: str, label: str, options: Mapping[Any, str]) -> Spec:
        now = asdict(understood)[field]
        return {"field": field, "label": label, "options": list(options.items()), "value": now}

    yield menu("format", _("Format"), {name: _(entry.title) for name, entry in FORMATS.items()})
    if understood.format not in STRUCTURED:
        yield menu("separator", _("Separator"), {mark: _(t) for mark, t in SEPARATORS.items()})
        yield menu("header", _("First row"), {True: _("Headings"), False: _("Data")})
    if understood.source is not None and columns:
        numbered = {i: f"{i + 1}: {name[:24]}" for i, name in enumerate(columns[:MOST_COLUMNS])}
        yield menu("source", _("From"), numbered)
        yield menu("target", _("To"), numbered)
        yield menu("weight", _("Weight"), {-1: _("None"), **numbered})
