import pytest

from gcn_lab.present.scene import read_scene
from gcn_lab.shell.outline import PAGES

PASSED_ON = {
    "/Playground": "/playground",
    "/playground.": "/playground",
    "/playground/?rounds=3": "/playground?rounds=3",
    "/Over_Smoothing）。": "/over-smoothing",
    "/playground?rounds=3.": "/playground?rounds=3",
    "/playground?p=0.5).": "/playground?p=0.5",
    "/playground?Rounds=3。": "/playground?rounds=3",
    "/reach?norm=sum&amp;rounds=3&amp;amp;loops=0": "/reach?norm=sum&rounds=3&loops=0",
    "/reach?norm=sum&amp%3Brounds=3": "/reach?norm=sum&rounds=3",
}


@pytest.mark.parametrize(("passed_on", "meant"), PASSED_ON.items())
def test_a_link_that_was_passed_on_opens_what_was_meant(lab, passed_on, meant):
    reply = lab.http.get(passed_on)
    assert (reply.status_code, reply.url.raw_path.decode()) == (200, meant)
    assert read_scene(passed_on) == read_scene(meant)


def test_a_clean_link_is_served_as_it_is(lab):
    query = "?u=&swaps=0-1.4-2&g=1.eJ-_&lang=zh-Hant"
    for slug in PAGES:
        reply = lab.http.get(f"/{slug.replace('home', '')}{query}")
        assert (reply.status_code, reply.history) == (200, [])


def test_an_unknown_page_opens_the_home_page_with_a_notice(lab):
    reply = lab.http.get("/playgrund?lang=zh-Hans")
    assert reply.url.path == "/"
    arrival = lab.ask("home/arrive", **reply.url.params)
    assert arrival["notices"] == ["没有名为“playgrund”的页面。这里是首页。"]
    assert arrival["link"] == {"lang": "zh-Hans"}
    assert lab.http.get("/favicon.png").status_code == 404  # it is Streamlit's to serve


def test_a_remedy_that_replaces_the_normalization_hides_that_choice_and_says_so(lab):
    stage = lab.figure("playground", norm="sum", remedy="reweighted", graph="village")
    names = {control.get("name") for control in stage["controls"]}
    assert names & {"norm", "loops", "p", "remedy"} == {"p", "remedy"}
    assert "takes the place of the normalization" in str(stage["rows"][-1])
