"""The data sets by name, and where the files of the two downloaded ones come from."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pooch
import requests

from gcn_core.errors import N_, GraphError, chosen
from gcn_core.training.dataset import Dataset, communities, karate
from gcn_core.training.planetoid import CITESEER, CORA, BadFileError, Planetoid, read_planetoid

COMMIT = "af6abf468a772cc055bec88c52e4d6f51b7c37e3"
URL = f"https://raw.githubusercontent.com/kimiyoung/planetoid/{COMMIT}/data/"
TIMEOUT_SECONDS = 15  # of silence from the server


@dataclass(frozen=True)
class Source:
    title: str
    origin: Callable[[], Dataset] | Planetoid


DATASETS = {
    "communities": Source(N_("Noisy communities"), communities),
    "karate": Source(N_("Karate club"), karate),
    "cora": Source("Cora", CORA),
    "citeseer": Source("CiteSeer", CITESEER),
}


def given_folder() -> Path | None:
    """The folder that GCN_LAB_DATA names. It replaces downloading, and is never written to."""
    name = os.environ.get("GCN_LAB_DATA")
    return Path(os.path.expanduser(name)).absolute() if name else None  # noqa: PTH111 (never raises)


def cache_folder() -> Path:
    return Path(pooch.os_cache("gcn-lab")) / "planetoid"


def is_ready(name: str) -> bool:
    """Whether the files are there. Only loading them tells whether they are intact."""
    files = chosen(DATASETS, name).origin
    if not isinstance(files, Planetoid):
        return True
    folder = given_folder() or cache_folder()
    try:
        with os.scandir(folder) as entries:
            present = {entry.name for entry in entries if entry.is_file()}
    except OSError:
        return False
    return all(files.file(part) in present for part in files.checksums)


def needs_download(name: str) -> bool:
    return not is_ready(name) and given_folder() is None


def load_dataset(name: str) -> Dataset:
    """Never downloads. Equal calls return the same object."""
    source = chosen(DATASETS, name)
    if not isinstance(source.origin, Planetoid):
        return source.origin()
    if needs_download(name):
        raise GraphError(
            "{data} is not on this computer yet. Download it on the training page, "
            "or set GCN_LAB_DATA to a folder of Planetoid files.",
            data=source.title,
        )
    try:
        return _read(source.origin, given_folder() or cache_folder())
    except BadFileError as error:
        if given_folder():
            raise GraphError(
                "{file} is missing or damaged. Copy it from {url}, "
                "or unset GCN_LAB_DATA so that the lab can download it.",
                file=str(error.path),
                url=URL + error.path.name,
            ) from error
        with suppress(OSError):
            error.path.unlink()
        raise GraphError(
            "The saved copy of {file} is damaged. Download {data} again.",
            file=str(error.path),
            data=source.title,
        ) from error


_read = lru_cache(maxsize=4)(read_planetoid)


def download(name: str, progress: Callable[[float], object] | None = None) -> None:
    """Fetch what the cache lacks, reporting the share of files done.

    Pooch moves a file into place only once its checksum matches, so neither a failure nor a
    second download at the same time leaves a bad one.
    """
    source = chosen(DATASETS, name)
    if not isinstance(source.origin, Planetoid) or given_folder():
        return
    pooch.get_logger().setLevel(logging.WARNING)
    for done, (part, checksum) in enumerate(source.origin.checksums.items(), start=1):
        _fetch(source.origin.file(part), checksum)
        if progress:
            progress(done / len(source.origin.checksums))


def _fetch(file: str, checksum: str) -> None:
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS, chunk_size=2**16)
    try:
        pooch.retrieve(URL + file, checksum, file, cache_folder(), downloader=downloader)
    except requests.RequestException as error:
        raise GraphError(
            "Could not download {url}. Check the connection and try again, "
            "or set GCN_LAB_DATA to a folder of Planetoid files.",
            url=URL + file,
        ) from error
    except ValueError as error:
        raise GraphError(
            "{file} arrived damaged and was not kept. Sign in to the network if it asks you to, "
            "and try again, or set GCN_LAB_DATA to a folder of Planetoid files.",
            file=file,
        ) from error
    except OSError as error:
        raise GraphError(
            "Could not save to {folder}. Check that it can be written to and has space, "
            "or set GCN_LAB_DATA to a folder of Planetoid files.",
            folder=str(cache_folder()),
        ) from error
