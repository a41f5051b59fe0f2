"""The playground's words and third picture are of the run that was asked for."""

import pytest


def third_picture(lab, **link):
    return lab.figure("playground", graph="village", **link)["rows"][0][2]


@pytest.mark.parametrize("change", [{"remedy": "restart"}, {"remedy": "pairnorm"}, {"w": "seeded"}])
def test_reach_does_not_pass_off_the_plain_run_as_another(lab, change):
    assert third_picture(lab, view="reach")["view"] == "reach"
    assert "plain rounds only" in third_picture(lab, view="reach", **change)["text"]


def test_a_restart_is_not_said_to_have_no_limit(lab):
    assert third_picture(lab, view="distance", norm="sum")["title"] == "No limit to measure from"
    assert "No limit" not in str(third_picture(lab, view="distance", remedy="restart"))


@pytest.mark.parametrize("conv", ["gin", "gat"])
def test_a_layer_that_reads_no_degrees_is_not_said_to_keep_old_ones(lab, conv):
    link = {"conv": conv, "graph": "village", "shuffle": "1"}
    words = str(lab.figure("playground", mistake="old-degrees", **link)["rows"][-1])
    assert "reads no degrees" in words
    assert "mistake is" not in words
    assert "mistake is" in str(lab.figure("playground", mistake="by-number", **link)["rows"][-1])
