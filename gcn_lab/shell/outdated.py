"""A tab that was opened before an upgrade gets no payload, which its script might misread."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

from gcn_lab.shell.files import build
from gcn_lab.state.language import _

OTHER_BUILD = 410  # assets/web/source/route.js then renews the page


def refuse_other_build(request: Request) -> None:
    if request.query_params.get("build", build()) != build():
        why = _("The lab has been updated. Reload the page to go on.")
        raise HTTPException(OTHER_BUILD, why, {"Cache-Control": "no-store"})
