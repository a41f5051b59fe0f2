"""What the terminal says once the lab is up, whichever command started it."""

from ipaddress import ip_address

import click
import streamlit as st

from gcn_lab.present.room import room_hosts
from gcn_lab.server.web_files import base_path
from gcn_lab.state.hosting import LOOPBACK_FOR, home_url, public_url


def greet() -> None:
    host = st.get_option("server.address") or "0.0.0.0"
    click.echo(f"GCN Lab is at {_url(LOOPBACK_FOR.get(host, host))} (Ctrl+C stops it)")
    if public := public_url():
        _hand_out([public])
    elif _is_loopback(host):
        click.echo("Only this computer can open it. To serve a room, run: gcn-lab --host")
    elif hosts := room_hosts() if host in LOOPBACK_FOR else [host]:
        _hand_out([_url(name) for name in hosts])
    else:
        click.echo("This computer is on no network. Join the room's, then start again.")


def _hand_out(urls: list[str]) -> None:
    click.echo(f"Hand out this address: {click.style(urls[0], bold=True)}")
    if urls[1:]:
        click.echo(f"If it does not open, try: {', '.join(urls[1:])}")


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return home_url(host, st.get_option("server.port"), base_path(), scheme)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
