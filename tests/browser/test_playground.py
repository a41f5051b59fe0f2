import math
import re

import networkx as nx
import pytest
from playwright.sync_api import expect

from gcn_core import Graph, propagate, propagation_matrix
from gcn_core.examples.features import two_features
from gcn_core.examples.gallery import gallery_example
from tests.browser.stage import (
    drag_to,
    link_has,
    numbers_in,
    pick_with_keys,
    pixels,
    visit,
    with_streamlit,
)

KARATE = Graph.from_networkx(nx.karate_club_graph())
H = two_features(gallery_example("karate"), "random", 0)


def result(page):
    return numbers_in(page.locator(".lab-result > span").inner_text())


def core_row(kind, rounds, node):
    return pytest.approx(
        propagate(propagation_matrix(KARATE, kind), H, rounds)[-1, node].tolist(),
        rel=5e-3,
        abs=5e-3,
    )


@pytest.mark.parametrize("graph", ["karate", "communities-3000"])
def test_every_picture_follows_a_drag_with_no_word_to_the_server(page, graph):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    with_streamlit(visit(page, f"/playground?graph={graph}&rounds=0"))
    panels = page.locator(".lab-panel:has(canvas)").all()
    before, badge = [pixels(panel) for panel in panels], page.locator(".lab-badge").inner_text()
    page.on("request", lambda asked: "x-ahead" in asked.headers or sent.append(asked.url))
    sent.clear()

    drag_to(page, page.get_by_role("slider", name="Message rounds"), 1)
    expect(page.locator("[data-round]")).to_have_attribute("data-round", "inf")
    assert len(panels) == 3
    assert all(pixels(panel) != was for panel, was in zip(panels, before, strict=True))
    assert page.locator(".lab-badge").inner_text() != badge
    assert sent == []

    page.mouse.up()
    link_has(page, "rounds=inf")


def test_the_mouse_sets_the_real_slider_and_the_keys_go_on_from_there(laptop):
    slider = visit(laptop, "/playground").get_by_role("slider", name="Message rounds")
    drag_to(laptop, slider, 0.5)
    laptop.keyboard.press("ArrowRight")  # the mouse has it
    expect(slider).to_have_value("15")
    expect(laptop.locator(".lab-round")).to_have_text("15")
    stand_in = laptop.locator(".lab-track canvas")
    assert stand_in.bounding_box()["width"] == slider.bounding_box()["width"]
    laptop.mouse.move(2000, 700)
    laptop.mouse.up()
    link_has(laptop, "rounds=inf")
    expect(stand_in).to_have_count(0)
    laptop.keyboard.press("ArrowLeft")
    link_has(laptop, "rounds=128")
    slider.click(position={"x": 2, "y": 12})
    link_has(laptop, "rounds=0")


@pytest.mark.parametrize(("kind", "rounds"), [("symmetric", 3), ("mean", 42), ("sum", 128)])
def test_the_numbers_shown_are_the_cores(laptop, kind, rounds):
    visit(laptop, f"/playground?norm={kind}&rounds={rounds}&node=5&shuffle=7")
    expect(laptop.locator(f'[data-round="{rounds}"]')).to_be_visible()
    assert result(laptop) == core_row(kind, rounds, 5)


def test_a_nodes_terms_add_up_to_its_result(laptop):
    visit(laptop, "/playground?rounds=2")
    pick_with_keys(laptop.locator(".lab-graph"), 4)
    link_has(laptop, "node=4")
    terms = [numbers_in(text) for text in laptop.locator(".lab-term > span").all_inner_texts()]
    assert sorted(term[2] for term in terms) == [4, 4, 5, 17]
    totals = [sum(a / math.sqrt(i * j) * row[c] for a, i, j, *row in terms) for c in (0, 1)]
    assert totals == pytest.approx(result(laptop), abs=0.01)


def test_choosing_a_normalization_redraws_and_back_undoes_it(page):
    visit(page, "/playground?rounds=3")
    symmetric = page.locator(".lab-result").inner_text()
    page.get_by_role("radio", name="Row mean").check()
    expect(page.locator(".lab-result")).not_to_have_text(symmetric, use_inner_text=True)
    assert result(page) == core_row("mean", 3, 0)
    link_has(page, "norm=mean")
    page.go_back()
    expect(page.locator(".lab-result")).to_have_text(symmetric, use_inner_text=True)
    expect(page.get_by_role("radio", name="Symmetric (GCN)")).to_be_checked()


def test_quick_changes_all_reach_the_link(laptop):
    visit(laptop, "/playground")
    laptop.evaluate(
        """async () => {
            for (const selector of ['[value=sum]', '.lab-switch input', '.lab-step:last-of-type']) {
                document.querySelector(`.lab-stage ${selector}`).click();
                await new Promise((resolve) => setTimeout(resolve, 15));
            }
        }"""
    )
    for parameter in ("norm=sum", "loops=0", "rounds=2"):
        link_has(laptop, parameter)


def test_renumbering_moves_the_matrix_and_keeps_the_features(open_page):
    page = visit(open_page(reduced_motion="reduce"), "/playground?rounds=3")
    matrix, scatter = page.locator(".lab-matrix"), page.locator(".lab-scatter")
    before = pixels(matrix), pixels(scatter)
    page.get_by_role("button", name="Renumber").click()
    expect(page.locator(".lab-badge")).not_to_contain_text("trial")
    assert pixels(matrix) != before[0]
    assert pixels(scatter) == before[1]
    expect(page.locator(".lab-badge")).to_contain_text("✓ Equivariant")


def test_pointing_at_a_term_lights_up_the_graph_and_the_matrix(laptop):
    visit(laptop, "/playground")
    panels = [laptop.locator(".lab-graph"), laptop.locator(".lab-matrix")]
    before = [pixels(panel) for panel in panels]
    laptop.locator(".lab-term").nth(2).hover()
    expect(laptop.locator(".lab-term.lab-lit")).to_contain_text("from 2")
    assert all(pixels(panel) != was for panel, was in zip(panels, before, strict=True))


def test_play_pause_and_keys_move_the_round(laptop):
    visit(laptop, "/playground?rounds=0")
    stage, slider = (
        laptop.locator("[data-round]"),
        laptop.get_by_role("slider", name="Message rounds"),
    )
    slider.press("ArrowRight")
    expect(stage).to_have_attribute("data-round", "1")
    laptop.get_by_role("button", name="Play").click()
    expect(stage).to_have_attribute("data-round", re.compile("^[3-9]$"))
    laptop.get_by_role("button", name="Pause").click()
    link_has(laptop, f"rounds={slider.get_attribute('aria-valuetext')}")


def test_sums_blow_up_is_explained(laptop):
    visit(laptop, "/playground?norm=sum&rounds=128")
    expect(laptop.locator(".lab-note")).to_contain_text("by 7.73")
    assert "NaN" not in laptop.locator("[data-round]").inner_text()


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_the_whole_stage_fits_a_laptop_screen(laptop, language):
    visit(laptop, f"/playground?lang={language}&norm=reweighted&mistake=by-number")
    box = laptop.locator(".lab-stage").first.bounding_box()
    assert box["y"] + box["height"] <= 768
