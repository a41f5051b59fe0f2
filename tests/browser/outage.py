"""What a page shows and logs while its server is away."""

import re

from playwright.sync_api import expect

from tests.browser.stage import settled

OUTAGE_ERRORS = re.compile(
    "ERR_CONNECTION_|ERR_EMPTY_RESPONSE|status of 50[23]|WebSocket|reaching server endpoint"
    "|server is not responding|when disconnected from server|DoInitPings|Connection timed out"
)


def offline_notice(page):
    return page.locator(".lab-offline").and_(page.get_by_role("status"))


def disconnected(page):
    expect(page.locator(".stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")


def reconnected(page):
    # Streamlit waits longer after each failed try, up to a minute.
    expect(page.locator('[data-test-connection-state="CONNECTED"]')).to_be_visible(timeout=120_000)
    settled(page)
