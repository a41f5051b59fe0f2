"""The last release, unpacked and served, as a baseline for today's code."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.warm import wait_until_warm
from tests.support.servers import CHECKOUT, Server, lab_server

RELEASE = "c37ee24"


@contextmanager
def release_checkout() -> Iterator[tuple[Path, dict[str, str]]]:
    """Its folder, and the environment in which this interpreter imports it and not today's code."""
    command = ["git", "archive", "--format=zip", RELEASE]
    archive = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        checkout, env = Path(folder).resolve(), os.environ | {"PYTHONPATH": folder}
        asking = [sys.executable, "-c", "import gcn_lab; print(gcn_lab.__file__)"]
        origin = subprocess.check_output(asking, cwd=checkout, env=env, text=True).strip()
        if not Path(origin).resolve().is_relative_to(checkout):
            raise RuntimeError(f"The release would import {origin}.")
        yield checkout, env


@contextmanager
def release_server() -> Iterator[Server]:
    with release_checkout() as (checkout, env), lab_server(cwd=checkout, env=env) as server:
        wait_until_warm(server)
        yield server
