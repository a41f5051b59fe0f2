"""What a page shows and logs while its server is away."""

import re

from playwright.sync_api import expect

from tests.browser.stage import settled, with_streamlit

OUTAGE_ERRORS = re.compile(
    "ERR_CONNECTION_|ERR_EMPTY_RESPONSE|status of 50[23]|WebSocket|reaching server endpoint"
    "|server is not responding|when disconnected from server|DoInitPings|Connection timed out"
    "|ERR_FAILED|ERR_INTERNET_DISCONNECTED"
)


def offline_notice(page):
    return page.locator(".lab-offline").and_(page.get_by_role("status")).last


def without_streamlit(page):
    page.route("**/static/js/**", lambda route: route.abort())
    return page


def disconnected(page):
    expect(page.locator("html[data-turning]")).to_have_count(0)


def reconnected(page):
    settled(with_streamlit(page))  # Streamlit waits longer after each failed try, up to a minute
