"""The address to hand out. The interfaces are made up, and nothing listens."""

from socket import AF_INET, AF_INET6
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from gcn_lab.cli import main
from gcn_lab.present.address import whereabouts
from gcn_lab.present.room import room_hosts
from gcn_lab.server.greeting import greet

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "169.254.3.4",
    "eth1": "10.0.0.9",
    "wlan0": "192.168.1.23",
    "wlan1": "fe80::1",
}


@pytest.fixture
def plug_in(monkeypatch):
    def interfaces(addresses, down=()):
        entries = {
            name: [SimpleNamespace(family=AF_INET6 if ":" in text else AF_INET, address=text)]
            for name, text in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)

    return interfaces


@pytest.fixture
def start(monkeypatch):
    def streamlit(flags):
        given = dict(flag.removeprefix("--").split("=") for flag in flags if "=" in flag)
        monkeypatch.setattr("streamlit.get_option", given.get)
        greet()

    def printed_and_flags(*options):
        flags = []
        monkeypatch.setattr("gcn_lab.cli._check_can_listen", lambda *_: None)
        monkeypatch.setattr(
            "streamlit.web.cli.main", lambda args, **_: flags.extend(args) or streamlit(args)
        )
        result = CliRunner().invoke(main, ["--no-browser", *options], catch_exceptions=False)
        return result.output, flags

    return printed_and_flags


def test_the_wireless_address_comes_before_an_unanswered_cable_and_a_container_bridge(plug_in):
    plug_in(LAPTOP, down=["eth1"])
    assert room_hosts() == ["192.168.1.23", "169.254.3.4", "172.17.0.1"]


@pytest.mark.parametrize(
    ("listening_on", "interfaces", "host"),
    [
        ("0.0.0.0", LAPTOP, "192.168.1.23"),
        (None, LAPTOP, "192.168.1.23"),
        ("127.0.0.1", LAPTOP, None),
        ("::1", LAPTOP, None),
        ("0.0.0.0", {"lo": "127.0.0.1"}, None),
    ],
)
def test_a_page_learns_the_rooms_address_only_if_the_lab_listens_there(
    plug_in, monkeypatch, listening_on, interfaces, host
):
    plug_in(interfaces, down=["eth1"])
    monkeypatch.delenv("GCN_LAB_PUBLIC_URL", raising=False)
    monkeypatch.setattr("streamlit.get_option", {"server.address": listening_on}.get)
    assert whereabouts(None, b"") == {"publicUrl": None, "roomHost": host}


@pytest.mark.parametrize("options", [("--host", "--port", "9000"), ("--port", "9000", "--host")])
def test_a_bare_host_flag_serves_the_room_and_prints_its_address(plug_in, start, options):
    plug_in(LAPTOP, down=["eth1"])
    printed, flags = start(*options)
    assert "--server.address=0.0.0.0" in flags
    assert "Hand out this address: http://192.168.1.23:9000\n" in printed
    assert "try: http://169.254.3.4:9000, http://172.17.0.1:9000\n" in printed


@pytest.mark.parametrize(("host", "url"), [("0.0.0.0", "127.0.0.1:9000"), ("::", "[::1]:9000")])
def test_all_interfaces_print_an_address_that_this_computer_can_open(plug_in, start, host, url):
    plug_in(LAPTOP)
    printed, _ = start("--host", host, "--port", "9000")
    assert f"GCN Lab is at http://{url} " in printed


def test_a_public_url_is_handed_out_in_place_of_the_containers_address(plug_in, start, monkeypatch):
    plug_in({"eth0": "172.17.0.2"})
    monkeypatch.setenv("GCN_LAB_PUBLIC_URL", "http://192.168.1.23:8501")
    printed, _ = start("--host")
    assert printed.endswith("Hand out this address: http://192.168.1.23:8501/\n")
    assert "172.17" not in printed


def test_a_named_address_is_the_one_handed_out(plug_in, start):
    plug_in(LAPTOP)
    printed, flags = start("--host", "192.168.1.23")
    assert "--server.address=192.168.1.23" in flags
    assert printed.endswith("Hand out this address: http://192.168.1.23:8501\n")


@pytest.mark.parametrize(
    ("options", "advice"), [((), "gcn-lab --host"), (("--host",), "on no network")]
)
def test_an_address_that_nobody_else_can_open_is_not_handed_out(plug_in, start, options, advice):
    plug_in({"lo": "127.0.0.1"})
    printed, _ = start(*options)
    assert advice in printed
    assert "Hand out" not in printed


def test_the_address_to_hand_out_has_the_base_path(plug_in, start):
    plug_in(LAPTOP, down=["eth1"])
    printed, flags = start("--host", "--base-path", "/courses/gcn")
    assert "--server.baseUrlPath=courses/gcn" in flags
    assert "Hand out this address: http://192.168.1.23:8501/courses/gcn/\n" in printed


@pytest.mark.parametrize("path", ["a b", "../up", "a//b", "{name}"])
def test_a_base_path_that_is_no_plain_path_is_refused(start, path):
    printed, flags = start("--base-path", path)
    assert "Invalid value for '--base-path'" in printed
    assert flags == []
