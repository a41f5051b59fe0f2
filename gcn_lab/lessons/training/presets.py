"""The experiments that the lesson suggests. A test trains each and checks its hint."""

from gcn_lab.state.language import _
from gcn_lab.training.settings import DROPOUT, LAYERS, LEARNING_RATE, MODEL
from gcn_lab.views.stage import Preset


def presets(first: str = "") -> list[Preset]:
    """Each hint begins with `first`."""
    return [
        Preset(
            _("Ignore the edges"),
            {MODEL: "mlp"},
            first
            + _(
                "It gets every training node right, but far fewer test nodes "
                "than the GCN: the features alone are too noisy."
            ),
        ),
        Preset(
            _("Go 32 layers deep"),
            {LAYERS: 32},
            first
            + _(
                "Even the training nodes stay near a blind guess, "
                "and the gradients are tiny from the start."
            ),
        ),
        Preset(
            _("Rescue it with jumps"),
            {MODEL: "jk-concat", LAYERS: 32},
            first
            + _(
                "Still 32 layers, but each has a short cut to the output. "
                "The early ones get a gradient, and accuracy is back."
            ),
        ),
    ]


def live_presets() -> list[Preset]:
    """With those that the static site has no stored run for."""
    first = _("Press Train. ")
    no_dropout = _(
        "These 16 layers fit every training node. Now set dropout to 0.5, and they struggle."
    )
    large_steps = _(
        "Each step overshoots, so the loss leaps up and the model learns little. "
        "Then try 0.0001: it hardly moves."
    )
    return [
        *presets(first),
        Preset(_("Switch dropout off"), {LAYERS: 16, DROPOUT: 0}, first + no_dropout),
        Preset(_("Take giant steps"), {LAYERS: 4, LEARNING_RATE: 1}, first + large_steps),
    ]
