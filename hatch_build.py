"""Pack the app inside `gcn_lab`, so that a wheel adds only two top-level names."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SITE = ("app.py", "pages", "assets", ".streamlit")
# A static site carries the source, which needs these to be installed again.
PROJECT = ("pyproject.toml", "hatch_build.py", "requirements.txt", "LICENSE", "CITATION.cff")


class SiteHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A static `force-include` would also copy these into an editable install, to go stale.
        if version != "editable":
            packed = {name: f"gcn_lab/site/{name}" for name in (*SITE, *PROJECT)}
            build_data["force_include"].update(packed)
