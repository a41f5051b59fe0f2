"""The static site: its size, and its speed beside the served lab and the release's site.

GCN_LAB_SITE and GCN_LAB_RELEASE_SITE name sites that are already built.
"""

import asyncio
import gzip
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from benchmarks.clicks import waits_in_turns
from benchmarks.drag import in_turns
from benchmarks.release import release_checkout
from benchmarks.results import Result, within
from benchmarks.warm import warm_server
from tests.support.chromium import chromium
from tests.support.servers import CHECKOUT, file_server

VISITS = 9
SERVED_SLOWER, MOST_KB, MOST_MB, MOST_FILES, MOST_SCORM_MB = 1.5, 400, 80, 8000, 50
PAGES = {"home": "", "playground": "playground", "message-passing": "message-passing"}
WATCH = """new MutationObserver((_, watcher) => {
    if (!document.querySelector(".lab-picture canvas[aria-label]")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.pictureAt = performance.now())));
    window.needed = performance.getEntriesByType("resource").map(({ name }) => name);
}).observe(document, { childList: true, subtree: true });"""


def build(
    folder: Path, *options: str | Path, cwd: Path = CHECKOUT, env: Mapping[str, str] | None = None
) -> float:
    start = perf_counter()
    command: list[str | Path] = [sys.executable, "-m", "gcn_lab", "site", folder, *options]
    subprocess.run(command, cwd=cwd, env=env, check=True, capture_output=True)
    return perf_counter() - start


def first_picture(browser: Browser, url: str) -> tuple[float, list[str]]:
    """With an empty cache: the milliseconds until it is painted, and what had come by then."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        time = page.wait_for_function("window.pictureAt", polling=100).json_value()
        return time, [url, *page.evaluate("needed")]


def openings(browser: Browser, site: Path, files: str, released: str, lab: str) -> Iterator[Result]:
    for slug, path in PAGES.items():
        urls = [*(f"{host}/en/{slug}/index.html" for host in (files, released)), f"{lab}/{path}"]
        visits = [[first_picture(browser, url) for url in urls] for _ in range(1 + VISITS)][1:]
        static, old, served = (median(visit[side][0] for visit in visits) for side in range(3))
        name = f"First picture, {slug}"
        yield within(SERVED_SLOWER, f"{name}: served, beside static", "ms", served, static)
        yield within(1, f"{name}: static, beside the release’s", "ms", static, old)
        fetched = {site / urlsplit(url).path[1:] for visit in visits for url in visit[0][1]}
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in fetched) / 1000
        yield Result("Fetched by then, gzipped", "KB", size, None, f"≤ {MOST_KB}", size <= MOST_KB)


def speeds(site: Path, released_site: Path) -> Iterator[Result]:
    with file_server(site) as files, file_server(released_site) as released:
        urls = [f"{host.url}/en/playground/index.html" for host in (files, released)]
        with chromium() as browser:
            with warm_server() as lab:
                yield from openings(browser, site, files.url, released.url, lab.url)
            waits = waits_in_turns(browser, urls, "normalization")
            yield within(1, "A new normalization: static, beside the release’s", "ms", *waits)
        turns = asyncio.run(in_turns(*urls))
        costs = (median(turn[side].main_thread for turn in turns) for side in (0, 1))
        yield within(1, "A frame of a drag: static, beside the release’s", "ms", *costs)


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        site, package = (
            Path(os.environ.get("GCN_LAB_SITE", f"{folder}/site")),
            Path(folder, "s.zip"),
        )
        if "GCN_LAB_SITE" not in os.environ:
            yield Result("Building three languages", "s", build(site), None, "–", None)
            seconds = build(Path(folder, "en"), "--scorm", package)
            yield Result("Building one, with its SCORM zip", "s", seconds, None, "–", None)
            size = package.stat().st_size / 1e6
            yield Result("That zip", "MB", size, None, f"≤ {MOST_SCORM_MB}", size <= MOST_SCORM_MB)
        sizes = [path.stat().st_size / 1e6 for path in site.rglob("*") if path.is_file()]
        yield Result("The site", "MB", sum(sizes), None, f"≤ {MOST_MB}", sum(sizes) <= MOST_MB)
        yield Result(
            "Its files", "", len(sizes), None, f"≤ {MOST_FILES:,}", len(sizes) <= MOST_FILES
        )
        released = Path(os.environ.get("GCN_LAB_RELEASE_SITE", f"{folder}/released"))
        if "GCN_LAB_RELEASE_SITE" not in os.environ:
            with release_checkout() as (checkout, env):
                build(released, cwd=checkout, env=env)
        yield from speeds(site, released)
