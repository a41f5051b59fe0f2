"""The figures' files: packs for each page and graph, and for each figure an index of its states."""

import multiprocessing
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain

import torch

from gcn_lab.publish.folder import File, packed
from gcn_lab.publish.index import Placed, index_of
from gcn_lab.publish.offers import Offers, offers_of, payload_of, trimmed
from gcn_lab.publish.pieces import Packer
from gcn_lab.publish.stand_ins import FIGURES, FILES
from gcn_lab.publish.states import states_of
from gcn_lab.state.common import GRAPH
from gcn_lab.state.edition import is_static
from gcn_lab.state.language import current_language
from gcn_lab.state.link import Link

MOST_PROCESSES = 4  # each holds torch
NO_GRAPH = "fixed"
Progress = Callable[[int, int], None]  # states done, and in all


@dataclass(frozen=True)
class Group:
    """States that have much in common, and so share their packs."""

    name: str
    states: list[tuple[str, Link]]  # each with its figure
    offers: Offers  # of their page


def _group_name(name: str, state: Link) -> str:
    page, figure = FIGURES[name]
    usual = page.defaults[GRAPH] if GRAPH in figure.reads else NO_GRAPH
    return f"{name if name in FILES else page.slug}/{state.get(GRAPH.name, usual)}"


def opening_files(name: str) -> list[str]:
    return [f"figures/{name}.bin", f"packs/{_group_name(name, {})}-0.bin"]


def _offers(name: str) -> Offers:
    return offers_of(FIGURES[name][0].slug)


def _groups(reduced: bool) -> list[Group]:
    groups: dict[str, list[tuple[str, Link]]] = defaultdict(list)
    for name in FIGURES:
        for state in states_of(name, reduced=reduced):
            groups[_group_name(name, state)].append((name, state))
    # A page's opening states go into its first packs.
    return [
        Group(name, sorted(pairs, key=lambda p: len(p[1])), _offers(pairs[0][0]))
        for name, pairs in groups.items()
    ]


def _start_process() -> None:
    torch.set_num_threads(1)
    is_static.set(True)


def _pack(languages: Sequence[str], group: Group) -> tuple[list[bytes], list[list[int]]]:
    packer, places = Packer(), []
    for name, state in group.states:
        payloads = {}
        for language in languages:
            current_language.set(language)
            payloads[language] = trimmed(payload_of(name, state), group.offers)
        places.append(packer.add(payloads))
    return list(map(packed, packer.files())), places


def figure_files(languages: Sequence[str], reduced: bool, progress: Progress) -> Iterator[File]:
    groups = _groups(reduced)
    done, total = 0, sum(len(group.states) for group in groups)
    listed: dict[str, dict[str, Placed]] = {name: defaultdict(list) for name in FIGURES}
    processes = min(os.cpu_count() or 1, MOST_PROCESSES)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_process)
    try:
        # This process ran the training and drew the questions when it looked for their states.
        ours = [group for group in groups if group.name.endswith(f"/{NO_GRAPH}")]
        theirs = [group for group in groups if group not in ours]
        work = partial(_pack, languages)
        built = chain(map(work, ours), pool.map(work, theirs))
        for group, (packs, places) in zip(ours + theirs, built, strict=True):
            yield from ((f"packs/{group.name}-{n}.bin", pack) for n, pack in enumerate(packs))
            for (name, state), place in zip(group.states, places, strict=True):
                listed[name][group.name].append((state, place))
            progress(done := done + len(places), total)
    finally:
        pool.shutdown(cancel_futures=True)
    for name, by_group in listed.items():
        yield f"figures/{name}.bin", index_of(name, languages, by_group)
