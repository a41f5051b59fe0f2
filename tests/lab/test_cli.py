import os
import socket
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from gcn_lab.cli import main
from gcn_lab.server import start
from gcn_lab.state.hosting import public_url
from tests.support.servers import CHECKOUT, LOOPBACK, START_SECONDS, free_port, running

# The real command, except that the browser and the public address look-up only leave a line.
SPIED_ON = """
import webbrowser
from streamlit import config, net_util
from gcn_lab.cli import main

def opened(url):
    print("usage statistics:", config.get_option("browser.gatherUsageStats"))
    print("opened", url, flush=True)

webbrowser.open = opened
net_util.get_external_ip = lambda: print("looked up the public address", flush=True)
main()
"""


def spied_server(folder, *options):
    port = free_port()
    command = [sys.executable, "-c", SPIED_ON, "--port", str(port), *options]
    return running(command, port, cwd=folder, env=os.environ | {"PYTHONPATH": str(CHECKOUT)})


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """The command with its defaults, in a folder whose own config says otherwise."""
    folder = tmp_path_factory.mktemp("elsewhere")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit/config.toml").write_text("[browser]\ngatherUsageStats = true\n")
    with spied_server(folder) as server:
        deadline = time.monotonic() + START_SECONDS
        while "opened" not in server.log() and time.monotonic() < deadline:
            time.sleep(0.1)
        yield server


@pytest.fixture
def streamlit_flags(monkeypatch):
    """What Streamlit is asked for, without a socket being opened."""

    def flags(*options):
        calls = []
        monkeypatch.setattr("gcn_lab.cli._check_can_listen", lambda *_: None)
        monkeypatch.setattr("streamlit.web.cli.main", lambda args, **_: calls.extend(args))
        result = CliRunner().invoke(main, ["--no-browser", *options], catch_exceptions=False)
        return calls, result.output

    return flags


@pytest.mark.slow
def test_the_address_is_printed_and_opened_once(started):
    assert started.log().count(f"GCN Lab is at {started.url} ") == 1
    assert started.log().count(f"opened {started.url}") == 1


@pytest.mark.slow
def test_the_config_beside_the_app_applies_from_any_folder(started):
    assert "usage statistics: False" in started.log()


@pytest.mark.slow
def test_it_listens_on_loopback_only_and_looks_nothing_up(started):
    sockets = psutil.Process(started.pid).net_connections()
    assert {s.laddr for s in sockets if s.status == "LISTEN"} == {(LOOPBACK, started.port)}
    assert "looked up" not in started.log()


@pytest.mark.slow
def test_no_browser_opens_none(tmp_path):
    with spied_server(tmp_path, "--no-browser") as server:
        time.sleep(1)  # ten of the opener's polls
        assert "opened" not in server.log()


def test_the_default_address_is_loopback_port_8501(streamlit_flags):
    flags, _ = streamlit_flags()
    assert {"--server.address=127.0.0.1", "--server.port=8501"} <= set(flags)


@pytest.mark.slow
def test_streamlit_run_prints_the_address_once_and_nothing_of_its_own(tmp_path):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        CHECKOUT / "app.py",
        f"--server.port={port}",
    ]
    fresh = os.environ | {"HOME": str(tmp_path), "GCN_LAB_PUBLIC_URL": "https://example.org/gcn"}
    with running(command, port, cwd=tmp_path, env=fresh) as server:
        said = [line for line in server.log().splitlines() if "INFO" not in line]
    assert said == [
        f"GCN Lab is at {server.url} (Ctrl+C stops it)",
        "Hand out this address: https://example.org/gcn/",
    ]


@pytest.mark.parametrize(
    ("given", "spelled"),
    [
        ("https://example.org", "https://example.org/"),
        ("HTTPS://Example.org:443/GCN", "https://example.org/GCN/"),
        ("http://[::1]:8501/user/a@b/proxy/8501/", "http://[::1]:8501/user/a@b/proxy/8501/"),
    ],
)
def test_the_public_url_reaches_the_server_as_a_browser_spells_it(
    streamlit_flags, monkeypatch, given, spelled
):
    monkeypatch.setenv("GCN_LAB_PUBLIC_URL", "https://overridden.example")
    streamlit_flags("--public-url", given)
    assert public_url() == spelled


def test_a_bad_public_url_in_the_environment_stops_streamlit_run_by_name(monkeypatch):
    monkeypatch.setenv("GCN_LAB_PUBLIC_URL", "example.org")
    with pytest.raises(SystemExit, match=r"GCN_LAB_PUBLIC_URL: 'example\.org' is not the address"):
        start.options()


def test_a_busy_port_is_explained_and_no_address_is_printed():
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        result = CliRunner().invoke(main, ["--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Cannot listen on 127.0.0.1, port {port}" in result.output
    assert "http://" not in result.output


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("--port", port) for port in ("0", "65536", "web")),
        ("--host", ""),
        *(("--public-url", url) for url in ("example.org", "ftp://example.org", "https://")),
        *(
            ("--public-url", f"https://example.org{end}")
            for end in (":0", ":65536", "/?a=1", "/#a")
        ),
        ("--public-url", "https://name:secret@example.org"),
    ],
)
def test_a_bad_option_is_refused_by_name(monkeypatch, option, value):
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: pytest.fail("It started."))
    result = CliRunner().invoke(main, ["--no-browser", option, value])
    assert result.exit_code == 2
    assert option in result.output


def test_help_imports_neither_torch_nor_streamlit():
    command = [sys.executable, "-X", "importtime", "-m", "gcn_lab", "--help"]
    result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "--no-browser" in result.stdout
    assert imported & {"click", "torch", "streamlit"} == {"click"}
