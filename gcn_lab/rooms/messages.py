"""What a browser says in a room. assets/web/source/channel.js sends these."""

from typing import Annotated, Literal

import msgspec

from gcn_core.errors import GraphError
from gcn_lab.present.lecture import MOST_STEPS
from gcn_lab.rooms.limits import MOST_MESSAGE_BYTES

Phase = Literal["open", "closed", "shown"]  # a vote whose histogram is shown is closed too
Round = Annotated[int, msgspec.Meta(ge=1, le=2)]
StepNumber = Annotated[int, msgspec.Meta(ge=0, le=MOST_STEPS)]
Secret = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}$")]


class _Message(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Join(_Message, frozen=True):
    """A phone's first message. Its secret is a random number that the browser made up."""

    code: str
    language: str
    secret: Secret


class Lead(_Message, frozen=True):
    """The lecturer's first message. Their secret is the key that came with the room."""

    code: str
    language: str
    secret: Secret


class Vote(_Message, frozen=True):
    step: StepNumber
    round: Round
    option: Annotated[int, msgspec.Meta(ge=0)]


class Turn(_Message, frozen=True):
    step: StepNumber
    revealed: bool


class Poll(_Message, frozen=True):
    step: StepNumber
    round: Round
    phase: Phase


class End(_Message, frozen=True):
    pass


class Late(msgspec.Struct, frozen=True):
    """The room's reply to a vote that found its poll closed. It may have been sent before."""

    vote: Vote
    held: int | None  # the option that counts for this phone in that poll


Message = Join | Lead | Vote | Turn | Poll | End
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


class TurnedAway(GraphError):  # noqa: N818 (it reads as what happened)
    """Trying again would not help."""


class TryLater(GraphError):  # noqa: N818
    """The connection is closed, and the browser makes another."""


def unexpected() -> TurnedAway:
    return TurnedAway("The room cannot read what this page sent. Reload the page.")


def read_message(text: str) -> Message:
    try:
        if len(text) <= MOST_MESSAGE_BYTES:
            return _DECODER.decode(text)
    except msgspec.DecodeError:
        pass
    raise unexpected()
