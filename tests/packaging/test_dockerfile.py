"""No Docker engine is used. The files that the image copies are installed, and its command run."""

import json
import re
import shlex
import shutil

from playwright.sync_api import expect

from tests.packaging.test_install import ENVIRONMENT, install
from tests.support.chromium import watched_page
from tests.support.servers import CHECKOUT, LOOPBACK, lab_server

DOCKERFILE = (CHECKOUT / "Dockerfile").read_text(encoding="utf-8")


def test_the_copied_files_and_the_entry_point_serve_the_lab(browser, tmp_path):
    source, home = tmp_path / "source", tmp_path / "home"
    source.mkdir()
    home.mkdir()
    for line in re.findall(r"^COPY (?!--from)(.+)", DOCKERFILE, re.MULTILINE):
        *names, target = shlex.split(line)
        for name in names:
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
            copy(CHECKOUT / name, source / target)
    scripts, _packages = install(tmp_path / "environment", source)
    shutil.rmtree(source)  # the image keeps only the environment

    entry_point = re.search(r"^ENTRYPOINT (.+)", DOCKERFILE, re.MULTILINE)[1]
    program, *options = json.loads(entry_point)
    options[options.index("0.0.0.0")] = LOOPBACK
    environment = ENVIRONMENT | {"GCN_LAB_PUBLIC_URL": "https://lab.example"}
    with (
        lab_server([scripts / program, *options], cwd=home, env=environment) as server,
        watched_page(browser, server.url) as page,
    ):
        page.goto("/normalization?rounds=2&lang=zh-Hant")
        expect(page.locator('[data-round="2"]').first).to_be_visible()
        expect(page.get_by_text("正規化").first).to_be_attached()
        assert "Hand out this address: https://lab.example/\n" in server.log()
