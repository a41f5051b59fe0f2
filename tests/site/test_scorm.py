"""The package, in scorm-again's run-time for SCORM 1.2."""

import json
import re
import shutil
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from gcn_lab.publish.scorm import write_scorm
from gcn_lab.quiz.catalogue import KINDS, TOPICS
from gcn_lab.state.paths import ROOT
from tests.site.pages import build
from tests.support.chromium import watched_page
from tests.support.node import installed
from tests.support.servers import file_server

SYSTEM = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script>
<script>
  var errors = [], written = {};
  function launch(cmi) {
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ cmi });
    written = {};
    const set = API.LMSSetValue.bind(API);
    API.LMSSetValue = (name, value) => {
      const result = set(name, value);
      if (result !== "true") errors.push(`${name}=${value}`);
      written[name] = value;
      return result;
    };
    document.body.innerHTML = '<iframe src="package/course.html" width="1300" height="700">';
  }
</script><body>"""
# Reads, or writes and reads, a value in each of the two places where the pages keep things.
KEPT = """async (_, value) => [
  await labModules["storage/database.js"].kept("note", value && (() => value)),
  labModules["helpers/this-tab.js"].forThisTab("note", value ?? undefined),
]"""
KEEP_AS_RELEASED = """() => new Promise((done) => {
  sessionStorage.setItem("gcn-lab/note", '"old"');
  const request = indexedDB.open("gcn-lab", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("kept").put("old", "note");
  request.onsuccess = () => done(request.result.close());
})"""
RELEASED = json.loads((ROOT / "tests" / "samples" / "scorm-v1.json").read_text())
SCORE, STATUS = "cmi.core.score.raw", "cmi.core.lesson_status"
TRAINING = "en/training/index.html"
NOTHING = [None, None]


@pytest.fixture(scope="module")
def system(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("system")
    write_scorm(folder / "course.zip", site, "en")
    shutil.unpack_archive(folder / "course.zip", folder / "package")
    shutil.copy(installed("scorm-again/dist/scorm12.js"), folder)
    (folder / "system.html").write_text(SYSTEM)
    with file_server(folder) as server:
        yield server


@pytest.fixture
def page(browser, system):
    with watched_page(browser, system.url) as page:
        page.goto("/system.html")
        yield page
        assert page.evaluate("errors") == []
    assert re.findall(r"GET \S*/ ", system.log()) == []  # a course system serves no folders


def launch(page, suspend_data="", student_id="ana", **core):
    core["student_id"] = student_id
    page.evaluate("launch", {"suspend_data": suspend_data, "core": core})
    course = page.frame_locator("iframe").frame_locator("iframe")
    expect(course.locator(".lab-notices")).to_be_attached()
    return course


def leave(page):
    """All that the sitting wrote."""
    page.locator("iframe").evaluate("(frame) => frame.src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    return page.evaluate("written")


def kept(course, value=None):
    return course.locator("body").evaluate(KEPT, value)


def score(count):
    return str(round(100 * count / len(KINDS)))


def answer(course, *, wrong_first):
    card = course.locator('[data-place="training-0"]')
    layers = re.search(r"(\d+)", card.get_by_text("is trained for").inner_text())[1]
    for reply, verdict in [("987", "Not quite"), (layers, "Right")][not wrong_first :]:
        card.get_by_role("textbox").fill(reply)
        card.get_by_role("button", name="Check").click()
        expect(card.locator(".lab-notice")).to_contain_text(verdict)


def test_a_package_is_built_the_same_twice_and_lists_its_files(tmp_path):
    packages = []
    for hash_seed in (1, 2):
        done = build(tmp_path / "site", "--scorm", tmp_path / "course.zip", hash_seed=hash_seed)
        packages.append((tmp_path / "course.zip").read_bytes())
    assert packages[0] == packages[1]
    assert re.search(r"([\d,]+) of \1 states", done.stderr)

    with ZipFile(tmp_path / "course.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
        assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") == "course.html"


def test_answers_complete_the_course_and_raise_the_score_even_in_a_later_review(page):
    # An earlier sitting solved a question of every lesson but the last, each at the first try.
    earlier = ",".join(kinds[0].name for topic, kinds in TOPICS.items() if topic != "training")
    course = launch(page, f"{earlier}|{earlier}")
    course.locator("main").get_by_role("link", name="Training").click()
    assert page.evaluate("written")[STATUS] == "incomplete"
    answer(course, wrong_first=True)
    saved = leave(page)
    assert (saved[STATUS], saved[SCORE]) == ("completed", score(len(TOPICS) - 1))

    page.evaluate("sessionStorage.clear()")
    course = launch(
        page,
        saved["cmi.suspend_data"],
        lesson_location=saved["cmi.core.lesson_location"],
        lesson_status="completed",
        lesson_mode="review",
        credit="no-credit",
    )
    answer(course, wrong_first=False)
    saved = leave(page)
    assert (STATUS in saved, saved[SCORE]) == (False, score(len(TOPICS)))


def test_opening_the_package_gives_no_score(page):
    launch(page)
    saved = leave(page)
    assert (saved[STATUS], SCORE in saved) == ("incomplete", False)


@pytest.mark.parametrize(
    "core", [{"lesson_mode": "browse"}, {"lesson_mode": "review"}, {"credit": "no-credit"}], ids=str
)
def test_a_preview_reports_only_that_it_was_one(page, core):
    answer(launch(page, lesson_location=TRAINING, **core), wrong_first=False)
    assert leave(page) == {STATUS: "browsed"}


def test_a_score_is_never_lowered(page):
    answer(launch(page, lesson_location=TRAINING, score={"raw": "40"}), wrong_first=False)
    assert SCORE not in leave(page)


def test_students_who_share_a_browser_each_find_their_own_work_in_any_tab(page):
    for student in ("ana", "ana/李"):
        course = launch(page, student_id=student)
        assert kept(course) == NOTHING
        kept(course, student)
        leave(page)
    assert kept(launch(page, student_id="ana")) == ["ana", "ana"]
    other_tab = page.context.new_page()
    other_tab.goto("/package/en/home/index.html")
    assert kept(other_tab) == ["ana", None]


def test_a_released_record_opens_whole_and_grows(page):
    course = launch(page, RELEASED["suspend_data"], **RELEASED["core"])
    expect(course.locator('.lab-page[data-of="reach"]')).to_be_attached()
    assert leave(page)["cmi.suspend_data"] == RELEASED["suspend_data"]
    course = launch(page, RELEASED["suspend_data"], lesson_location=TRAINING)
    answer(course, wrong_first=False)
    assert leave(page)[SCORE] == score(2)


def test_what_a_released_package_kept_goes_to_the_first_who_used_it_and_to_no_newcomer(page):
    page.evaluate(KEEP_AS_RELEASED)
    assert kept(launch(page, student_id="newcomer")) == NOTHING
    begun_now, begun_then = leave(page)["cmi.suspend_data"], RELEASED["suspend_data"]
    for student, record, found in [
        ("newcomer", begun_now, NOTHING),
        ("first", begun_then, ["old", "old"]),
        ("second", begun_then, NOTHING),
        ("first", "", ["old", "old"]),  # a new attempt
    ]:
        assert kept(launch(page, record, student)) == found
        leave(page)
