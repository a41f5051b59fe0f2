"""Mounting the browser's side: the stages, and the link that their controls report through."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from gcn_lab.setting import Spec, Values, as_link
from gcn_lab.stage.payload import encode
from gcn_lab.web_files import stage_folder

# Inline component code cannot import its siblings, so it only fetches the real module.
LOADER = """
export default async (component) =>
  (await import(new URL("{folder}/stage/{module}.js", document.baseURI))).mount({argument});
"""
PARSED = "{...component, data: JSON.parse(new TextDecoder().decode(component.data))}"


@cache
def _component(module: str, argument: str) -> ComponentRenderer:
    loader = LOADER.format(folder=stage_folder(), module=module, argument=argument)
    return st.components.v2.component(f"gcn_lab_{module}", js=loader, isolate_styles=False)


def mount(module: str, data: bytes | Spec, key: str, **options: Any) -> None:
    """Show assets/stage/<module>.js. The options are Streamlit's: callbacks, or a size."""
    if isinstance(data, bytes):
        _component(module, "component")(data=data, key=key, **options)
    else:  # given a dictionary, Streamlit would load pandas and search it for tables
        _component(module, PARSED)(data=json.dumps(data).encode(), key=key, **options)


@dataclass(frozen=True)
class Preset:
    """A "try this" button. It starts from the page's defaults, so that its hint stays true."""

    label: str
    values: Values
    hint: str = ""

    def spec(self) -> Spec:
        return {"label": self.label, "values": as_link(self.values), "hint": self.hint}


def stage(
    key: str,
    *rows: Sequence[Spec],
    controls: Sequence[Spec] = (),
    slider: Spec | None = None,
    presets: Sequence[Preset] = (),
    height: int = 320,
    narrow: bool = False,
) -> None:
    """Rows of views under their controls. `height` is that of each picture, in pixels."""
    spec = {
        "rows": rows,
        "controls": controls,
        "slider": slider,
        "presets": [preset.spec() for preset in presets],
        "height": height,
        "narrow": narrow,
    }
    mount("stage", encode(spec), key=f"stage-{key}")
