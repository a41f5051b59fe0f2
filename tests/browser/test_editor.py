import json
from urllib.parse import parse_qs

import networkx as nx
import pytest
import torch
from playwright.sync_api import expect

from gcn_core import Graph, propagate, propagation_matrix
from gcn_core.readers.document import document_text
from gcn_lab.state.link_form import link_form, read_link_form
from tests.browser.stage import link_has, numbers_in, settled, visit
from tests.browser.test_own_graph import offer

TRIO = {
    "format": "gcn-lab-graph",
    "version": 1,
    "names": ["A", "B", "C"],
    "edges": [[0, 1], [1, 2]],
    "positions": [[0, 0], [1, 1], [2, 0]],
    "features": [[1, 0.1], [2, 0.2], [4, 0.7]],
}


def open_editor(page, query="", **changes):
    visit(page, f"/your-graph?g={link_form(json.dumps(TRIO | changes))}{query}")
    expect(dots(page).first).to_be_visible()
    return page


def dots(page):
    return page.locator(".lab-dot")


def button(page, name):
    return page.locator(".lab-editor").get_by_role("button", name=name, exact=True)


def cell(page, one, other):
    return page.get_by_role("button", name=f"Edge between {one} and {other}: ")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    """Leaves the mouse down."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)


def enter(page, label, text):
    field = page.locator(".lab-editor").get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def on_server(page, holds):
    """Waits until the graph in the link, as the server packed it, satisfies `holds`."""

    def graph():
        query = page.wait_for_function("/[?&]g=/.test(location.search) && location.search")
        return read_link_form(parse_qs(query.json_value()[1:])["g"][0])

    for _ in range(200):
        if holds(graph()):
            settled(page)
            return graph()
        page.wait_for_timeout(100)
    raise AssertionError(document_text(graph()))


def has_edges(page, *edges):
    return on_server(page, lambda loaded: loaded.graph.edges.tolist() == list(edges))


def test_the_mouse_adds_joins_moves_and_deletes(page):
    open_editor(page)
    page.locator(".lab-board").click(position={"x": 40, "y": 60})
    expect(dots(page)).to_have_count(4)
    drag(page, middle(page.locator(".lab-handle")), middle(button(page, "A")))
    page.mouse.up()
    has_edges(page, [0, 1], [0, 3], [1, 2])

    (x, y), (u, v) = middle(button(page, "B")), middle(button(page, "C"))
    page.mouse.click((x + u) / 2, (y + v) / 2)
    has_edges(page, [0, 1], [0, 3])

    drag(page, (x, y), (x, y + 60))
    page.mouse.up()
    moved = on_server(page, lambda loaded: loaded.positions[1, 1] < 0.9)
    assert moved.positions[[0, 2]].tolist() == [[0, 0], [2, 0]]
    assert middle(button(page, "B")) == pytest.approx((x, y + 60), abs=2)

    button(page, "Delete node").click()
    assert has_edges(page, [0, 2]).graph.labels == ("A", "C", "D")


def test_the_keyboard_alone_adds_joins_moves_and_deletes(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    open_editor(page)
    button(page, "Add node").focus()
    press("Enter")
    expect(dots(page)).to_have_count(4)
    press(*["Tab"] * 4)
    expect(button(page, "D")).to_be_focused()
    press("Enter", "ArrowLeft", "Enter", "Shift+ArrowUp")
    assert on_server(page, lambda loaded: loaded.positions[2, 1] > 0).graph.num_edges == 3
    press("ArrowRight", "Delete")
    has_edges(page, [0, 1], [1, 2])
    expect(button(page, "C")).to_be_focused()
    link_has(page, "node=2")
    press("Tab", "ArrowRight", "Space")
    has_edges(page, [0, 1], [0, 2], [1, 2])


def test_a_finger_adds_joins_and_moves_on_a_phone(open_page):
    page = open_editor(open_page(viewport={"width": 390, "height": 800}, has_touch=True))
    page.locator(".lab-board").tap(position={"x": 40, "y": 30})
    button(page, "Join to…").tap()
    button(page, "C").tap()
    has_edges(page, [0, 1], [1, 2], [2, 3])
    cell(page, "A", "B").tap()
    has_edges(page, [1, 2], [2, 3])

    button(page, "B").scroll_into_view_if_needed()
    (x, y), touch = middle(button(page, "B")), page.context.new_cdp_session(page)
    for kind, drop in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", None)):
        points = [] if drop is None else [{"x": x, "y": y + drop}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    on_server(page, lambda loaded: loaded.positions[1, 1] < 0.9)
    assert page.locator("[data-round]").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_the_numbers_after_an_edit_are_the_cores(page):
    open_editor(page, "&features=equal")
    cell(page, "A", "C").click()
    expect(cell(page, "C", "A")).to_have_text("1")
    cell(page, "B", "C").click()
    button(page, "A").click()
    enter(page, "Feature 1, round 0", "-3.5")

    graph = Graph.from_networkx(nx.Graph([("A", "B"), ("A", "C")]))
    H = torch.tensor([[-3.5, 0.1], [2, 0.2], [4, 0.7]], dtype=torch.float64)
    after = propagate(propagation_matrix(graph, "symmetric"), H, rounds=1)[1]
    tags = [f"{value:.2f}".replace("-", "−") for value in after[:, 0]]
    expect(dots(page).locator("small")).to_have_text(tags)
    shown = numbers_in(page.locator(".lab-result > span").inner_text())
    assert shown == pytest.approx(after[0].tolist(), abs=0.005)


def test_a_feature_is_read_as_typed_or_stays_in_its_field_with_the_cause(page):
    open_editor(page)
    button(page, "A").click()
    for typed, value in (("1/2", 0.5), ("√2", 2**0.5), ("－０,２５", -0.25)):
        enter(page, "Feature 1, round 0", typed)
        on_server(page, lambda loaded, value=value: loaded.features[0, 0] == value)
    for typed, cause in (("1,000", "could mean two numbers"), ("1/", "could not be read")):
        enter(page, "Feature 1, round 0", typed)
        expect(page.locator(".lab-advice")).to_contain_text(cause)
        expect(page.get_by_label("Feature 1, round 0")).to_have_value(typed)


def test_quick_edits_all_arrive_and_each_is_one_step_of_undo(page):
    open_editor(page)
    for _ in range(6):
        button(page, "Add node").click()
    on_server(page, lambda loaded: loaded.graph.num_nodes == 9)
    for _ in range(6):
        page.keyboard.press("Control+z")
    on_server(page, lambda loaded: loaded.graph.num_nodes == 3)
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Redo").click()
    on_server(page, lambda loaded: loaded.graph.num_nodes == 4)


def test_starting_again_leaves_one_node_that_stays_and_can_be_undone(page):
    open_editor(page, "&node=2")
    button(page, "Start again").click()
    on_server(page, lambda loaded: loaded.graph.num_nodes == 1)
    button(page, "Delete node").click()
    expect(page.locator(".lab-advice")).to_have_text("The last node cannot be deleted.")
    button(page, "Undo").click()
    assert has_edges(page, [0, 1], [1, 2]).features.tolist() == TRIO["features"]


def test_edits_keep_the_weights_classes_and_wide_features_of_other_nodes(page):
    wide = [[1, 2, 3], [4, 5, 6], [7, 8, 0.1]]
    open_editor(page, weights=[2, 0.3], classes=["x", None, "y"], features=wide)
    expect(page.get_by_label("Feature 1, round 0")).to_be_disabled()
    expect(page.locator(".lab-advice")).to_contain_text("these nodes have 3")
    button(page, "Delete node").click()
    button(page, "Add node").click()
    expect(page.get_by_label("Class", exact=True)).to_have_value("")
    enter(page, "Class", "z")
    loaded = on_server(page, lambda loaded: loaded.classes == (None, "y", "z"))
    assert loaded.graph.weights.tolist() == [0.3]
    assert loaded.features.tolist() == [*wide[1:], [0, 0, 0]]


def test_what_is_typed_for_a_new_node_before_the_next_frame_is_kept(page):
    button(open_editor(page), "Add node").evaluate(
        """(add) => {
            add.click();
            document.querySelector("[list=lab-known-classes]").value = "z";
        }"""
    )
    on_server(page, lambda loaded: loaded.graph.num_nodes == 4)
    expect(page.get_by_label("Class", exact=True)).to_have_value("z")


def test_a_name_stays_text_and_a_taken_one_is_refused(page):
    name = "<b>臺北</b> {node} $&"
    open_editor(page)
    enter(page, "Node name", "B")
    expect(page.locator(".lab-advice")).to_have_text("Another node is already called B.")
    expect(page.get_by_label("Node name")).to_have_value("A")
    page.get_by_label("Node name").fill(name)
    button(page, "C").click()
    on_server(page, lambda loaded: loaded.graph.labels == (name, "B", "C"))
    expect(cell(page, name, "B")).to_have_text("1")
    expect(dots(page).first).to_contain_text(name)


def test_a_pasted_graph_replaces_the_drawing_and_undo_brings_that_back(page):
    open_editor(page)
    page.get_by_label("Or paste edges").fill("p q")
    page.get_by_role("button", name="Use this graph").click()
    expect(dots(page)).to_have_count(2)
    button(page, "Undo").click()
    on_server(page, lambda loaded: loaded.graph.labels == ("A", "B", "C"))


def test_a_large_graph_can_be_set_aside_for_a_drawing_and_brought_back(page):
    names, places = [str(i) for i in range(61)], [[i % 8, i // 8] for i in range(61)]
    large = TRIO | {"names": names, "positions": places, "features": None}
    offer(visit(page, "/your-graph"), json.dumps(large))
    page.get_by_role("button", name="Use this graph").click()
    expect(page.locator(".lab-graph")).to_be_visible()
    visit(page, "/your-graph?node=40")
    expect(page.get_by_text("Drawing is for graphs of up to 60 nodes.")).to_be_visible()
    page.get_by_role("button", name="Start a new drawing").click()
    expect(dots(page)).to_have_count(1)
    page.get_by_role("button", name="Bring back graph.csv").click()
    on_server(page, lambda loaded: loaded.graph.num_nodes == 61)
    expect(page.locator(".lab-graph")).to_be_visible()
