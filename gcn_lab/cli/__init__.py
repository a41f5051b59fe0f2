"""The `gcn-lab` command.

To add a subcommand, write a module beside this one with a click command and pass that to
`main.add_command` below. Import torch and streamlit inside the command, so `--help` stays instant.
"""

import os
import re
import socket
import threading
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import click

from gcn_lab.cli.exercises import exercises
from gcn_lab.cli.inspect import inspect
from gcn_lab.cli.quiz import quiz
from gcn_lab.cli.site import site
from gcn_lab.cli.study import study
from gcn_lab.cli.train import train
from gcn_lab.state.hosting import LOOPBACK_FOR, PUBLIC_URL, checked_url, home_url
from gcn_lab.state.paths import ROOT


@click.group(invoke_without_command=True, context_settings={"show_default": True})
@click.option(
    "--host",
    default="127.0.0.1",
    is_flag=False,
    flag_value="0.0.0.0",
    metavar="[ADDRESS]",
    help="Address to listen on. With no address: all of them, to serve a room.",
)
@click.option("--port", default=8501, type=click.IntRange(1, 65535), help="Port to listen on.")
@click.option(
    "--base-path",
    default="",
    show_default=False,
    metavar="PATH",
    callback=lambda _context, _option, text: _base_path(text),
    help="Serve under /PATH/, as behind a proxy.",
)
@click.option(
    "--public-url",
    type=checked_url,
    envvar=PUBLIC_URL,
    show_envvar=True,
    metavar="URL",
    help="The address that students open, behind a proxy or in a container.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the lab in a browser.")
@click.pass_context
def main(
    context: click.Context,
    host: str,
    port: int,
    base_path: str,
    public_url: str | None,
    no_browser: bool,
) -> None:
    """Serve GCN Lab: interactive lessons on graph convolutional networks."""
    if context.invoked_subcommand is None:
        if public_url:
            os.environ[PUBLIC_URL] = public_url
        serve(host, port, base_path, open_browser=not no_browser)


main.add_command(inspect)
main.add_command(train)
main.add_command(study)
main.add_command(quiz)
main.add_command(exercises)
main.add_command(site)


def serve(host: str, port: int, base_path: str, *, open_browser: bool) -> None:
    """Run `streamlit run app.py` in this process, which also reads the config beside app.py."""
    _check_can_listen(host, port)
    click.echo("GCN Lab is starting.")
    from streamlit.web.cli import main as streamlit

    if open_browser:
        local = (LOOPBACK_FOR.get(host, host), port, base_path)
        threading.Thread(target=_open_when_ready, args=local, daemon=True).start()
    options = {
        "server.address": host,
        "server.port": port,
        "server.baseUrlPath": base_path.strip("/"),
        "server.headless": "true",  # nothing is written to the home folder
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")


def _base_path(text: str) -> str:
    """Such as /gcn, or nothing."""
    if not (path := text.strip("/")):
        return ""
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in path.split("/")):
        raise click.BadParameter("use letters, digits and hyphens, as in courses/gcn-lab.")
    return f"/{path}"


def _check_can_listen(host: str, port: int) -> None:
    """Fail before an address is printed or opened that may belong to another program."""
    if not host.strip():  # to a socket, no address means all of them
        raise click.BadParameter("it must not be empty.", param_hint="--host")
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":  # a port that was only just closed is free
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host."
        ) from error


def _open_when_ready(host: str, port: int, base_path: str) -> None:
    while True:
        with suppress(OSError, HTTPException), closing(HTTPConnection(host, port)) as connection:
            connection.request("GET", "/_stcore/health")
            connection.getresponse()
            break
        time.sleep(0.1)
    webbrowser.open(home_url(host, port, base_path))
