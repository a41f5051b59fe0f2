"""Titles, previews, the About page, and the links to the full lab."""

import re
import shutil
import tomllib
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import expect

from gcn_lab.cli import main
from gcn_lab.publish import source
from tests.browser.access import serious_faults
from tests.browser.stage import notices
from tests.site.pages import settled, visit
from tests.support.chromium import watched_page
from tests.support.servers import CHECKOUT, file_server

LAB, URL = "https://lab.example/gcn/", "https://example.org/course/"
TITLE = "GCN Lab: interactive lessons on graph convolutional networks"


@pytest.fixture(scope="module")
def placed(site, tmp_path_factory):
    """A site that was told both addresses. It borrows the shared site's figures."""
    folder = tmp_path_factory.mktemp("placed")
    options = ["--lang", "en", "--lang", "zh-Hant", "--lab", LAB.rstrip("/"), "--url", URL]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gcn_lab.publish.site.figure_files", lambda *_: ())
        result = CliRunner().invoke(main, ["site", str(folder), *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    (own,), (shared,) = folder.glob("lab/*"), site.glob("lab/*")
    shutil.rmtree(own)
    own.symlink_to(shared)
    with file_server(folder) as server:
        yield server


@pytest.fixture
def visitor(browser, placed):
    with watched_page(browser, placed.url) as page:
        yield page


def leads_to(link, address):
    link.focus()
    expect(link).to_have_attribute("href", address)


def head(page, selector, attribute="content"):
    return page.locator(f"head {selector}").get_attribute(attribute)


def test_what_needs_the_full_lab_links_to_it_with_the_settings_and_language(visitor):
    visit(visitor, "playground?graph=ring&rounds=3", "zh-Hant").get_by_role("slider").press("Home")
    footer = settled(visitor).locator("footer").get_by_role("link", name="完整版")
    expect(visitor.locator("[data-round]").first).to_have_attribute("data-round", "0")
    leads_to(footer, re.compile(rf"^{LAB}playground\?graph=ring(&rounds=0)?&lang=zh-Hant$"))

    visit(visitor, "playground?graph=own&g=1.abc")
    refusal = notices(visitor).get_by_role("link", name="the full lab").first
    leads_to(refusal, f"{LAB}playground?graph=own&lang=en&g=1.abc")

    for slug, there in [
        ("home", "your-graph?lang=en"),
        ("about", "?lang=en"),
        ("present", "present?lang=en"),
        ("training", "training?lang=en"),
    ]:
        link = visit(visitor, slug).locator(".lab-prose a", has_text="the full lab")
        leads_to(link, LAB + there)
    caption = visit(visitor, "equivariance").locator("figcaption a").first
    leads_to(caption, f"{LAB}equivariance?lang=en")


def test_a_site_that_knows_of_no_full_lab_has_the_words_and_no_link(page):
    visit(page, "playground?graph=own&g=1.abc")
    expect(notices(page).first).to_contain_text("needs the full lab")
    expect(page.locator("footer")).to_contain_text("need the full lab.")
    expect(page.locator("a", has_text="the full lab")).to_have_count(0)
    expect(page.locator("link[rel=canonical], link[hreflang]")).to_have_count(0)


def test_a_page_names_its_own_address_its_translations_and_a_picture(browser, placed):
    with browser.new_context(java_script_enabled=False, base_url=placed.url) as context:
        page = context.new_page()
        for path, title in [
            ("", TITLE),
            ("en/home/index.html", TITLE),
            ("zh-Hant/home/index.html", "GCN Lab：圖卷積網路互動課程"),
            ("en/normalization/index.html", "3 · Normalization · GCN Lab"),
        ]:
            page.goto(f"/{path}")
            assert page.title() == head(page, "[property='og:title']") == title
            assert head(page, "[rel=canonical]", "href") == URL + path
            assert head(page, "[property='og:image']") == f"{URL}preview.png"
            assert head(page, "[name='twitter:card']") == "summary_large_image"
        assert {
            link.get_attribute("hreflang"): link.get_attribute("href")
            for link in page.locator("head [rel=alternate]").all()
        } == {name: f"{URL}{name}/normalization/index.html" for name in ("en", "zh-Hant")}


def test_the_preview_has_the_size_that_the_pages_declare(page, site):
    visit(page, "glossary")
    declared = [int(head(page, f"[property='og:image:{side}']")) for side in ("width", "height")]
    picture = site / "en/glossary" / head(page, "[property='og:image']")
    assert list(Image.open(picture).size) == declared


def test_embed_code_has_the_sites_own_address(visitor):
    code = visit(visitor, "present").get_by_label("The code for your page")
    expect(code).to_have_value(re.compile(rf'src="{URL}en/stage/index.html\?figure=playground'))


def test_the_footer_leads_to_a_citation_and_to_every_licence(visitor, site):
    visit(visitor, "glossary").get_by_role("link", name="About, source").click()
    expect(visitor.locator("blockquote")).to_contain_text(f"The GCN Lab authors. {TITLE}.")
    expect(visitor.locator("blockquote")).to_contain_text(URL)
    assert serious_faults(settled(visitor)) == []
    links = visitor.locator("main a[href$='licence.txt']").evaluate_all("a => a.map(a => a.href)")
    shipped = {path.name for path in site.rglob("*licence.txt")}
    assert {link.rpartition("/")[2] for link in links} == shipped
    assert "Plotly" in (site / "plotly-licence.txt").read_text()
    assert (site / "licence.txt").read_bytes() == (CHECKOUT / "LICENSE").read_bytes()


def test_the_citation_file_names_this_version(site):
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    lines = (site / "CITATION.cff").read_text().splitlines()
    assert {f"version: {version}", f'title: "{TITLE}"'} <= set(lines)


def test_the_site_carries_its_source(site):
    with ZipFile(site / "gcn-lab-source.zip") as archive:
        for name in ("gcn_core/layers.py", "pages/home.py", "assets/lessons/en/why.md"):
            assert archive.read(f"gcn-lab/{name}") == (CHECKOUT / name).read_bytes()


def test_the_source_leaves_out_secrets_and_a_teachers_own_scripts(tmp_path, monkeypatch):
    for name in (".streamlit/secrets.toml", "pages/answers.py", "assets/.env", "assets/logo.svg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for name in ("publish.source", "shell.outline"):
        monkeypatch.setattr(f"gcn_lab.{name}.ROOT", tmp_path)
    monkeypatch.setattr(source, "ASSETS", tmp_path / "assets")
    taken = source.source_files().values()
    assert [path.name for path in taken if tmp_path in path.parents and path.exists()] == [
        "logo.svg"
    ]
