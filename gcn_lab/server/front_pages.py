"""The address of each page, however a chat or a mail program has passed it on."""

import re
from urllib.parse import parse_qsl, urlencode

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from gcn_lab.lessons.course import LESSONS
from gcn_lab.lessons.playground.page import HOME
from gcn_lab.rooms.phone import SLUG as PHONES
from gcn_lab.server.web_files import base_path
from gcn_lab.shell.files import front_page
from gcn_lab.shell.outline import PAGES
from gcn_lab.state.kinds import Text
from gcn_lab.state.link import NO_PAGE, PUNCTUATION, meant_page, meant_parameters


class PageName(StringConvertor):
    """A file's name, or a longer path, is left to Streamlit."""

    regex = f"[^/.]*[{re.escape(PUNCTUATION)}/]*"


async def _serve(request: Request) -> Response:
    spelled, query = request.path_params["page"], request.scope["query_string"]
    slug, query = meant_page(spelled) or HOME.slug, query.decode(errors="replace")
    if slug == PHONES:  # its own route has the right spelling
        return RedirectResponse(f"{base_path()}/{slug}?{query}".rstrip("?"))
    page = PAGES.get(slug, HOME)
    path = "" if page is HOME else slug
    typed = [setting.name for setting in page.settings if isinstance(setting, Text)]
    meant = meant_parameters(query, typed) + ([] if slug in PAGES else [(NO_PAGE, spelled)])
    if (spelled, parse_qsl(query, keep_blank_values=True)) != (path, meant):
        return RedirectResponse(f"{base_path()}/{path}?{urlencode(meant)}".rstrip("?"))
    html = front_page(is_lesson=page in LESSONS)
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


def front_page_route() -> Route:
    register_url_convertor("page", PageName())
    return Route(f"{base_path()}/{{page:page}}", _serve)
