"""The link of a page in parts: a change reruns only the parts that it outdates."""

from dataclasses import dataclass

import streamlit as st

from gcn_lab.link import Reading, merged_link, read_link
from gcn_lab.link_channel import (
    LINK,
    Change,
    confirm,
    hold,
    tell_browser,
    unapplied_change,
    write_link,
)
from gcn_lab.own.visit import names_own_graph
from gcn_lab.parts import Parts, fragment, fragments_running
from gcn_lab.setting import Values, as_link
from gcn_lab.settings import LANGUAGE

RECEIPT = {"progressSaved", "progressFailed"}  # for a quiz attempt; it rides on the next change


@dataclass(frozen=True)
class Outcome:
    change: Change
    link: dict[str, str]
    reading: Reading


@dataclass
class LiveLink:
    slug: str
    declared: Values
    parts: Parts
    reading: Reading
    needs_whole_page: bool  # it shows a notice, or the student's graph
    ask_for_graph: bool
    planned: Outcome | None = None

    def mount(self) -> None:
        fragment(self._show, key=LINK)

    def _plan(self) -> None:
        """Only a callback may name the fragments to rerun."""
        if not (running := fragments_running()) or not (change := unapplied_change()):
            return
        hold(change)
        self.planned = self._outcome(change)
        if self.planned is None:
            return
        keys = self.parts.outdated_by(self.planned.reading.settings)
        if running > 1:  # a click came with the change, and its part must not be left out
            keys = list(self.parts.drawn)
        if keys:
            st.rerun([LINK, *keys])

    def _outcome(self, change: Change) -> Outcome | None:
        """None if the change is one for the whole page."""
        values = change["values"]
        names = {setting.name for setting in self.declared} - {LANGUAGE.name}
        about_storage = values.keys() - names - RECEIPT or values.get("progressFailed")
        if self.needs_whole_page or change["page"] != self.slug or about_storage:
            return None
        link = merged_link(self.parts.address, values, self.declared)
        if names_own_graph(link):
            return None
        reading = read_link(link, self.declared)
        if reading.refused or self.parts.whole.misses(reading.settings):
            return None
        return Outcome(change, link, reading)

    def _show(self) -> None:
        if fragments_running():
            self._apply_plan()
        tell_browser(
            self.slug,
            self.reading,
            as_link(self.declared),
            ask_for_graph=self.ask_for_graph,
            on_change=self._plan,
        )

    def _apply_plan(self) -> None:
        outcome, self.planned = self.planned, None
        if outcome is None:
            self.parts.restore_address()
            st.rerun()
        confirm(outcome.change)
        write_link(self.slug, outcome.link)
        self.reading = outcome.reading
        self.parts.settings, self.parts.address = outcome.reading.settings, outcome.link
