"""A lecture as the browser presents it, with its words as HTML. See assets/web/slides/."""

from itertools import accumulate

from gcn_lab.present.lecture import Lecture, Step
from gcn_lab.state.edition import is_static
from gcn_lab.state.kinds import Spec
from gcn_lab.state.language import _


def presented(lecture: Lecture) -> Spec:
    """`Lecture` in assets/web/slides/parts.js."""
    ends = accumulate(step.minutes for step in lecture.steps)
    sources = [step.scene.source for step in lecture.steps if step.scene]
    return summary(lecture) | {
        "prerequisites": list(map(lecture.markup.line, lecture.prerequisites)),
        "steps": [_described(lecture, *timed) for timed in zip(lecture.steps, ends, strict=True)],
        "sources": {source.slug: source.described for source in sources},
        "hasRooms": not is_static.get(),
        "words": _words() | _presenter_words() | ({} if is_static.get() else _served_words()),
    }


def summary(lecture: Lecture) -> Spec:
    length = _("Steps: {count}", count=len(lecture.steps))
    if lecture.minutes:
        length += f" · {_('{minutes:g} min', minutes=lecture.minutes)}"
    return {
        "title": lecture.markup.line(lecture.title or _("Your lecture")),
        "length": length,
        "objectives": list(map(lecture.markup.line, lecture.objectives)),
    }


def remarks(lecture: Lecture) -> list[str]:
    """“Note:” may be meant for the class or for the teacher, so they are told who sees it."""
    told = []
    steps = list(enumerate(lecture.steps, 1))
    if shown := ", ".join(str(n) for n, step in steps if step.note_is_in == "text"):
        told.append(
            _(
                "The class sees the line that begins with “Note:” (steps: {steps}). "
                "If it is for you alone, begin it with “Notes:”.",
                steps=shown,
            )
        )
    if hidden := ", ".join(str(n) for n, step in steps if step.note_is_in == "notes"):
        told.append(
            _(
                "What follows “Note:” is in your notes, and not on the slide (steps: {steps}). "
                "To show it, put it under “Text:” in a file of version 2, within that field’s "
                "length.",
                steps=hidden,
            )
        )
    return told


def on_screen(lecture: Lecture, step: Step) -> Spec:
    """The words that the class sees, once the answer is revealed."""
    line, asked = lecture.markup.line, step.question
    question = asked and {
        "prompt": line(asked.prompt),
        "options": list(map(line, asked.options)),
        "right": asked.right,
        "explanation": line(asked.explanation),
    }
    text = lecture.markup.block(step.text)
    return {"headline": line(step.headline), "text": text, "question": question}


def _described(lecture: Lecture, step: Step, end: float) -> Spec:
    timing = _("minute {start:g} to {end:g}", start=end - step.minutes, end=end)
    return on_screen(lecture, step) | {
        "notes": lecture.markup.block(step.notes),
        "timing": timing if step.minutes else "",
        "minutes": (end - step.minutes, end),
        "figure": _figure(step),
    }


def _figure(step: Step) -> Spec | None:
    if not (step.scene and step.revealed):
        return None
    return {
        "name": step.scene.name,
        "title": _(step.scene.figure.title),
        "page": step.scene.source.slug,
        "before": step.scene.parameters,
        "after": step.revealed.parameters,
        "covered": step.covered,
        "offSlide": step.scene.figure.off_slide,
        "needsControls": step.scene.figure.needs_controls,
    }


def _words() -> dict[str, str]:
    return {
        "objectives": _("By the end, you can"),
        "prerequisites": _("You need"),
        "noSuchStep": _(
            "The link asks for {asked}, which is not possible here. Showing {shown} instead."
        ),
        "previous": _("Previous slide"),
        "next": _("Next slide"),
        "exit": _("All lectures"),
        "fullScreen": _("Full screen"),
        "controls": _("Controls"),
        "notes": _("Notes"),
        "noNotes": _("This step has no notes."),
        "print": _("Print all notes"),
        "close": _("Close"),
        "reveal": _("Reveal"),
        "right": _("Right"),
        "wrong": _("Not quite"),
        "qr": _("QR code"),
        "scan": _("Open this on your phone"),
        "tooLong": _("This link is too long for a QR code."),
        "keys": _(
            "→, Space or PageDown: next · ← or PageUp: back · "
            "C: controls · N: notes · P: presenter window · Q: QR code · F: full screen · "
            "Esc: leave"
        ),
    }


def _presenter_words() -> dict[str, str]:
    return {
        "presenter": _("Presenter window"),
        "blocked": _("The browser blocked the presenter window. Allow pop-ups, and try again."),
        "now": _("On the screen"),
        "upNext": _("Next step"),
        "theEnd": _("This is the last step."),
        "figure": _("Figure: {title}"),
        "answerHidden": _("The class has not seen the answer yet."),
        "answerShown": _("The answer is on the screen."),
        "rightAnswer": _("The right answer"),
        "elapsed": _("Time since the start"),
        "pause": _("Stop the clock"),
        "resume": _("Start the clock"),
        "reset": _("Back to zero"),
        "behind": _("{minutes} min behind"),
        "ahead": _("{minutes} min ahead"),
        "onTime": _("On time"),
    }


def vote_words() -> dict[str, str]:
    """For the projector and the phones alike."""
    return {
        "room": _("Room {code}"),
        "connecting": _("Connecting…"),
        "notConnected": _("Not connected"),
        "closed": _("The vote is closed."),
        "votes": _("Votes: {count}"),
        "firstVote": _("First vote"),
        "secondVote": _("Second vote"),
        "rightAnswer": _("The right answer"),
    }


def tally_words() -> dict[str, str]:
    return {
        "room": _("Room {code}"),
        "tallies": _("Download the votes (CSV)"),
        "cannotKeepVotes": _(
            "This browser cannot keep the votes. Download them before you close this page."
        ),
    }


def _served_words() -> dict[str, str]:
    """The static site has no server, and so no room and no network to join."""
    return (vote_words() | tally_words()) | {
        "sameNetwork": _("If it does not open, join the same network as the lecturer."),
        "onlyHere": _(
            "This address works only on this computer. For phones, join the room’s network, "
            "stop the lab and start it again with: gcn-lab --host"
        ),
        "afterReveal": _("This step’s QR code would give the answer, so it waits for the reveal."),
        "openRoom": _("Open a room for votes"),
        "rejoin": _("Go on with room {code}"),
        "scanToVote": _("Scan to vote"),
        "orType": _("Or open {address} and type"),
        "joined": _("Phones in the room: {count}"),
        "voted": _("{count} of {phones} have voted"),
        "closeVote": _("Close the vote"),
        "reopen": _("Reopen the vote"),
        "showVotes": _("Show the votes"),
        "hideVotes": _("Hide the votes"),
        "again": _("Vote again"),
        "liveVotes": _("Live votes"),
        "end": _("End the room"),
        "confirmEnd": _(
            "End this room? The phones will leave it. You can still download its votes."
        ),
        "cannotKeep": _("This browser cannot keep the room’s key. Do not reload this page."),
    }
