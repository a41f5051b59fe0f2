"""The lab, with no option, behind stand-ins for the proxies of hosting services."""

import pytest
from playwright.sync_api import expect

from tests.browser.nginx import needs_nginx, nginx
from tests.browser.rooms import have_voted, open_room, vote
from tests.browser.stage import from_menu, link_has, settled, visit, with_streamlit
from tests.browser.test_own_graph import offer
from tests.browser.test_present import THREE_RULES, open_step
from tests.support.chromium import watched_page
from tests.support.servers import LOOPBACK, free_port

pytestmark = needs_nginx

STAND_IN = """
server {{
    listen 127.0.0.1:{port};
    location {prefix}/ {{
        proxy_pass {lab}/;
        proxy_redirect off;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        proxy_set_header Sec-Fetch-Site ""; # a browser sends none over plain http
        {headers}
    }}
}}
"""
PROXIES = {
    "strips a prefix": ("/user/teacher/proxy/8501", "proxy_set_header Host $http_host;"),
    "rewrites Host": ("", "proxy_set_header X-Forwarded-Host $http_host;"),
}


@pytest.mark.parametrize("kind", PROXIES)
def test_pages_figures_actions_and_votes_work_behind_a_proxy_that(kind, browser, server, tmp_path):
    (prefix, headers), port = PROXIES[kind], free_port()
    text = STAND_IN.format(port=port, prefix=prefix, lab=server.url, headers=headers)
    origin = f"http://{LOOPBACK}:{port}"
    with nginx(text, port, tmp_path), watched_page(browser, origin) as page:
        visit(page, f"{prefix}/Playground/?rounds=3")
        expect(page).to_have_url(f"{origin}{prefix}/playground?rounds=3")
        page.get_by_role("slider", name="Message rounds").press("ArrowRight")
        link_has(page, "rounds=4")
        expect(page.locator("[data-round]").first).to_have_attribute("data-round", "4")

        with_streamlit(page).evaluate("window.isSameDocument = true")
        from_menu(page, "Your graph")
        assert page.url.startswith(f"{origin}{prefix}/your-graph")
        offer(page, "source,target\na,b\nb,c\n")
        expect(page.locator(".lab-upload-tool")).to_contain_text("Nodes: 3 · Edges: 2")
        page.go_back()
        link_has(settled(page), "rounds=4")
        assert page.evaluate("window.isSameDocument")

        with_streamlit(visit(page, f"{prefix}/")).evaluate("window.isSameDocument = true")
        assert from_menu(page, "Playground").evaluate("window.isSameDocument")

        lecturer, phone = open_step(page, prefix + THREE_RULES), page.context.new_page()
        phone.goto(f"{prefix}/vote/?room={open_room(lecturer)}")
        vote(phone, 1)
        have_voted(lecturer, 1, 1)
