"""Where a page's outline sends its parts: to Streamlit, or into a file of the static site."""

from contextvars import ContextVar
from typing import Protocol

from gcn_lab.state.kinds import Choice


class Outlet(Protocol):
    def prose(self, markdown: str) -> None: ...

    def figure(self, name: str) -> None: ...

    def asked(self, setting: Choice) -> str:
        """The value of one of the page's `frames`."""


current_outlet: ContextVar[Outlet] = ContextVar("outlet")
