"""The phones' page. It has no Streamlit and no stage, and holds its few words in every language."""

from contextvars import copy_context
from functools import cache

from gcn_lab.present.slide import vote_words
from gcn_lab.shell.files import build_folder
from gcn_lab.shell.frame import templates
from gcn_lab.state.language import LANGUAGES, _, current_language
from gcn_lab.state.paths import ASSETS
from gcn_lab.views.words import loading_words, socket_blocked

SLUG = "vote"


def _words(language: str) -> dict[str, str]:
    current_language.set(language)
    return {
        **vote_words(),
        **loading_words(),
        "outdated": _("The lab has been updated. Reload the page to go on."),
        "serverAway": _(
            "The server cannot be reached. Check that you are on the right network. Still trying…"
        ),
        "socketBlocked": socket_blocked(),
        "slow": _("Part of this page has not arrived. Check your connection, and reload."),
        "vote": _("Vote"),
        "language": _("Language"),
        "joinTitle": _("Join the room"),
        "code": _("Type the six digits on the screen."),
        "join": _("Join"),
        "anonymous": _("You need no account and no name."),
        "sixDigits": _("A room’s code has six digits."),
        "otherRoom": _("Join another room"),
        "welcome": _("You are in. This page follows the lecturer’s slides."),
        "objectives": _("By the end, you can"),
        "choose": _("Tap your answer."),
        "chooseAgain": _("Second vote. Tap the same answer, or another."),
        "sending": _("Sending…"),
        "counted": _("Your vote is in. You can change it until the vote closes."),
        "late": _("Your choice on step {step} was not counted: the vote closed before it arrived."),
        "lateChange": _(
            "Your new choice on step {step} was not counted: the vote closed before it arrived. "
            "Your earlier choice stands."
        ),
        "unconfirmed": _(
            "The room never confirmed your choice on step {step}, so take it as not counted."
        ),
        "yours": _("Your vote"),
        "yourFirst": _("Your first vote"),
        "right": _("Right"),
        "wrong": _("Not quite"),
        "play": _("Play with this figure"),
        "withheld": _("You can play with this figure after the reveal."),
        "forgetful": _("This browser keeps nothing. After a reload, it will not know your votes."),
        "noScript": _("Voting needs JavaScript."),
    }


@cache
def phone_page(language: str) -> str:
    return (
        templates()
        .get_template("vote.html.jinja")
        .render(
            language=language,
            languages=LANGUAGES,
            words={name: copy_context().run(_words, name) for name in LANGUAGES},
            folder=build_folder(),
            logo=(ASSETS / "logo.svg").read_text(encoding="utf-8"),
        )
    )
