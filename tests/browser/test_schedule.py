"""The review schedule and the progress file, which the browser alone reads."""

import json
from datetime import UTC, datetime
from random import Random

import pytest
from fsrs import Card, Rating, Scheduler
from playwright.sync_api import expect

from gcn_lab.quiz.catalogue import KINDS, TOPICS
from gcn_lab.quiz.overview import syllabus
from tests.browser.stage import downloaded, notices, visit
from tests.support.servers import CHECKOUT

SAMPLE = (CHECKOUT / "tests/samples/progress-v1.json").read_text()
MONDAY, DAY = int(datetime(2026, 1, 5, tzinfo=UTC).timestamp()), 86_400


@pytest.fixture
def standing(laptop):
    visit(laptop, "/glossary")
    call = "(given) => labModules['quiz/schedule.js'].standing(...given)"
    return lambda log, day: laptop.evaluate(call, [log, syllabus(), MONDAY + day * DAY])


def attempt(kind, right, day=0, first=True):
    return {"time": MONDAY + round(day * DAY), "kind": kind, "right": right, "first": first}


def shares(found):
    return {topic["slug"]: topic["share"] for topic in found["mastery"]}


def test_a_miss_is_due_at_once_even_if_corrected_and_a_success_later(standing):
    log = [attempt("gain", False), attempt("gain", True, first=False), attempt("degree", True)]
    assert standing(log, 0)["due"] == ["gain"]
    assert set(standing(log, 30)["due"]) == {"gain", "degree"}
    assert standing(log, 0)["toRead"]["slug"] == "spectrum"


def test_a_question_that_was_solved_and_is_missed_at_a_second_meeting_is_due(standing):
    log = [attempt("gain", True), attempt("gain", False, 0.01, first=False)]
    assert standing(log, 0.02)["due"] == ["gain"]


def test_each_success_lengthens_the_wait(standing):
    once, twice = ([attempt("gain", True, day) for day in days] for days in ([3], [0, 3]))
    assert (standing(once, 8)["due"], standing(twice, 8)["due"]) == (["gain"], [])


def test_mastery_is_full_when_every_kind_is_fresh_and_then_fades(standing):
    log = [attempt(kind.name, True) for kind in TOPICS["why"]]
    fresh = standing(log, 0)
    assert (shares(fresh)["why"], shares(fresh)["reach"]) == (1, 0)
    assert shares(standing(log, 90))["why"] < 0.8
    assert fresh["toRead"]["slug"] == "message-passing"


def test_the_schedule_agrees_with_the_fsrs_package_on_random_histories(standing):
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    random = Random(1)
    for _ in range(40):
        kinds, span = random.sample(list(KINDS), 4), random.choice([2, 20, 200])
        log = [
            attempt(kind, random.random() < 0.8, random.uniform(0, span), first=i % 5 > 0)
            for i, kind in enumerate(random.choices(kinds, k=25))
        ]
        day, cards, right = random.uniform(span, 2 * span), {}, {}
        for one in sorted(log, key=lambda one: one["time"]):
            if not one["first"] and (one["right"] or not right.get(one["kind"])):
                continue
            kind, when = one["kind"], datetime.fromtimestamp(one["time"], UTC)
            rating = Rating.Good if one["right"] else Rating.Again
            cards[kind], _ = scheduler.review_card(cards.pop(kind, Card(card_id=0)), rating, when)
            right[kind] = one["right"]
        now = datetime.fromtimestamp(MONDAY + day * DAY, UTC)
        recall = {k: scheduler.get_card_retrievability(cards[k], now) for k in cards if right[k]}
        means = {t: sum(recall.get(k.name, 0) for k in of) / len(of) for t, of in TOPICS.items()}
        found = standing(log, day)
        assert found["due"] == [k for k, card in cards.items() if not right[k] or card.due <= now]
        assert shares(found) == pytest.approx(means, abs=1e-4)


def bring(page, text, encoding="utf-8"):
    file = {"name": "progress.json", "mimeType": "text/plain", "buffer": text.encode(encoding)}
    page.locator("input[type=file]").set_input_files(file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_progress_opens_whole(page, encoding):
    bring(visit(page, "/quiz?mode=progress"), SAMPLE, encoding)
    expect(notices(page)).to_contain_text("were added")
    saved = downloaded(page, page.get_by_role("button", name="Save my progress"))
    assert json.loads(saved.read_bytes()) == json.loads(SAMPLE)


def test_a_damaged_or_newer_progress_file_is_refused_with_the_reason(page):
    visit(page, "/quiz?mode=progress")
    for old, new, reason in [
        ('"version": 1', '"version": 2', "version 2"),
        ("1767571260", '"noon"', "attempt 2"),
        ("progress", "result", "not a GCN Lab progress"),
        ("1767571260", "99999999999999999", "attempt 2"),
        ('"seed": 7', f'"seed": {10**30}', "attempt 1"),
        ("]", "", "cut off"),
        (SAMPLE, "null", "not a GCN Lab progress"),
        (SAMPLE, "[" * 100_000, "cut off"),
    ]:
        bring(page, SAMPLE.replace(old, new))
        expect(notices(page)).to_contain_text(reason)
    expect(page.locator("dd")).to_have_text(["0", "0", "0"])
