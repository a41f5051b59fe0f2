"""What earlier releases left in a browser opens whole.

released/browser.json is the `gcn-lab` database after a visit to release 092d51b: an upload with a
node table, two answers, and a lecture. browser-v1.json has the keys that were added since.
"""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.stage import downloaded, figure_named, notices, stored, visit
from tests.browser.test_own_graph import whose
from tests.browser.test_present import open_step
from tests.browser.test_quiz import counted
from tests.browser.test_sittings import start_as

SAMPLES = Path(__file__).parents[1] / "samples"
PLANT = """(values) => new Promise((done) => {
    const request = indexedDB.open("gcn-lab", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    request.onsuccess = () => {
        const writing = request.result.transaction("kept", "readwrite");
        for (const key in values) writing.objectStore("kept").put(values[key], key);
        writing.oncomplete = () => (request.result.close(), done());
    };
})"""


def planted(page, name, **changes):
    values = json.loads((SAMPLES / name).read_bytes()) | changes
    page.goto("/_stcore/health")
    page.evaluate(PLANT, values)
    return values


def test_the_released_graph_progress_and_lecture_open(page):
    values = planted(page, "released/browser.json")
    visit(page, "/playground?graph=own-weighted&rounds=0")
    expect(whose(page)).to_have_text("台北")
    expect(page.locator(".lab-result > span")).to_have_text("(1.50, −2)")
    page.locator("main summary").click()
    saved = downloaded(page, page.get_by_role("button", name="Graph as JSON"))
    assert saved.read_text() == stored(page, "graph")["text"] == values["graph"]["text"]

    visit(page, "/quiz?mode=progress")
    expect(counted(page, "Questions tried")).to_have_text("1")
    expect(counted(page, "Questions solved")).to_have_text("1")
    saved = downloaded(page, page.get_by_role("button", name="Save my progress"))
    assert json.loads(saved.read_text()) == values["progress"]

    open_step(page, "/present?lecture=own&step=2")
    expect(page.locator("h1:visible")).to_have_text("The rows of the mean sum to 1")


def test_a_stored_test_earlier_graphs_and_pins_open(page):
    planted(page, "browser-v1.json")
    visit(page, "/quiz?mode=test&topics=training&level=1&count=2&seed=5")
    start_as(page, "小明")
    expect(page.get_by_text("Question 2 of 2")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_value("1/2")
    page.get_by_role("button", name="Hand in").click()
    saved = json.loads(downloaded(page, page.get_by_role("button", name="Save the")).read_bytes())
    assert (saved["responses"], saved["sitting"]) == ([["3"], ["1/2"]], 1)

    visit(page, "/your-graph").get_by_role("button", name="Bring back Trio").click()
    expect(whose(page)).to_have_text("x")

    pins = figure_named(visit(page, "/training"), "training").locator(".lab-pins tbody tr")
    expect(pins).to_contain_text(["1 · GCN, depth 2 · Karate club"])
    expect(pins.locator("td")).to_contain_text(["1", "100.0%", "75.0%", "60.0%"])


def test_stored_sittings_and_a_stored_list_of_results_open(page):
    planted(page, "sittings-v2.json")
    start_as(visit(page, "/quiz?mode=test&topics=training&level=1&count=2&seed=5"), "小明")
    expect(page.get_by_role("heading", name="2 of 2 right")).to_be_visible()
    expect(page.get_by_text("小明 · Sitting 2")).to_be_visible()
    cells = visit(page, "/quiz?mode=teacher").locator("tbody tr > *")
    expect(cells).to_have_text(["小明", "2 / 2", "2", "Pasted text 1"])


def test_what_a_newer_lab_stored_is_left_alone(page):
    newer = {"format": "gcn-lab-progress", "version": 2, "log": ["unknown"]}
    planted(page, "released/browser.json", progress=newer)
    visit(page, "/quiz?topics=training&level=1").get_by_role("textbox").fill("987")
    page.keyboard.press("Enter")
    expect(notices(page).last).to_contain_text("cannot keep your progress")
    assert stored(page, "progress") == newer
