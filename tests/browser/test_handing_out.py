"""The addresses that are meant for others: class links, QR codes and embed code."""

import json
import os
import re
from html import unescape

from playwright.sync_api import expect

from gcn_lab.state.link_form import link_form
from tests.browser.stage import notices, visit
from tests.browser.test_present import open_step, scanned
from tests.lab.client import document
from tests.support.chromium import watched_page
from tests.support.servers import lab_server

PUBLIC, ROOM = "https://example.org/course/", "192.168.1.20"


def paste(page, link):
    field = page.get_by_label("A link to the playground or to a lesson")
    field.fill(link)
    field.press("Enter")


def embedded(page, address):
    code = page.get_by_label("The code for your page")
    expect(code).to_have_value(re.compile(re.escape(address.replace("&", "&amp;"))))
    return unescape(re.search('src="(.*?)"', code.input_value())[1])


def test_students_get_an_address_that_their_phones_can_reach(laptop):
    visit(laptop, "/glossary")
    call = "(given) => labModules['tools/handing-out.js'].rootForOthers(...given)"
    for opened_at, known, url, only_here in [
        ("http://localhost:8501/", {}, "http://localhost:8501/", True),
        ("http://[::1]:8501/", {}, "http://[::1]:8501/", True),
        ("http://lab.localhost/", {}, "http://lab.localhost/", True),
        ("http://127.0.0.1:8501/", {"roomHost": ROOM}, f"http://{ROOM}:8501/", False),
        ("http://0.0.0.0/gcn/", {"roomHost": ROOM}, f"http://{ROOM}/gcn/", False),
        ("https://127.example/lab/", {"roomHost": ROOM}, "https://127.example/lab/", False),
        ("http://172.17.0.2:8501/lab/", {"publicUrl": PUBLIC}, PUBLIC, False),
        ("http://localhost:1/", {"publicUrl": "http://localhost:2/"}, "http://localhost:2/", True),
    ]:
        assert laptop.evaluate(call, [opened_at, known]) == {"url": url, "onlyHere": only_here}


def test_every_address_that_is_handed_out_is_the_public_one(browser, tmp_path):
    options = ["--public-url", PUBLIC, "--base-path", "gcn"]
    env = os.environ | {"GCN_LAB_ROOMS": str(tmp_path / "rooms.sqlite3")}
    with lab_server(options=options, env=env) as lab, watched_page(browser, lab.url) as page:
        visit(page, "/gcn/quiz?mode=teacher")
        expect(page.locator(".lab-class-link")).to_contain_text(f"{PUBLIC}quiz?mode=test&")
        expect(page.get_by_text("only on this computer")).to_have_count(0)
        embedded(visit(page, "/gcn/present"), f'"{PUBLIC}stage?figure=playground&rounds=3')
        open_step(page, "/gcn/present?lecture=too-deep")
        assert scanned(page) == f"{PUBLIC}present?lecture=too-deep&lang=en"
        page.get_by_role("button", name="Open a room for votes").click()
        expect(page.locator(".lab-typed")).to_contain_text(f"{PUBLIC}vote")
        code = re.sub(r"\D", "", page.locator(".lab-room-code").inner_text())
        assert scanned(page) == f"{PUBLIC}vote?room={code}"


def test_a_link_is_embedded_however_it_was_passed_on(page, server):
    visit(page, "/present")
    expect(notices(page)).to_contain_text("works only on this computer")
    for link, query in [
        ("<https://example.org/lab/Over_Smoothing/?rounds=5&amp;lang=zh-Hant>.", "limit&rounds=5"),
        ("/over-smoothing?limit.rounds=7&rounds=2&untrained.depth=8#top", "limit&rounds=7"),
        ("https://example.org/en/stage/index.html?figure=untrained&depth=8", "untrained&depth=8"),
    ]:
        paste(page, link)
        embedded(page, f'"{server.url}/stage?figure={query}&lang=en"')


def test_what_is_wrong_with_a_link_to_embed_is_named(page):
    visit(page, "/present")
    for link, cause in [
        ("/glossary", "not a link to the playground"),
        ("/reach?figure=limit", "no figure called “limit”"),
        ("/playground?ronuds=3", "no parameter called “ronuds”"),
        ("/playground?rounds=999", "rounds=999"),
        ("/playground?graph=own&g=nonsense", "cut off or damaged"),
    ]:
        paste(page, link)
        expect(notices(page).first).to_contain_text(cause)
    expect(page.get_by_label("The code for your page")).to_have_count(0)


def test_a_graph_in_a_link_is_embedded_with_it(page, open_page):
    form = link_form(json.dumps(document(names=["Quentin", "Rosa", "Sam", "Tia"])))
    paste(visit(page, "/present"), f"/playground?graph=own&g={form}")
    address = embedded(page, "graph=own&g=")
    expect(notices(page)).to_have_count(1)  # that the address works only here
    reader = visit(open_page(), address)
    reader.get_by_role("button", name="Show as tables").click()
    expect(reader.locator(".lab-stage").first).to_contain_text("Quentin")
