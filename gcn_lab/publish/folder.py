"""Writing a site, without harm to what was there before."""

import gzip
import tempfile
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gcn_core.errors import GraphError

File = tuple[str, bytes]  # its path inside the site, and its content
MARK = "gcn-lab-site.txt"  # lists the files that the build wrote


def packed(data: bytes) -> bytes:
    """A plain file server compresses nothing, so the browser unpacks this itself."""
    return gzip.compress(data, 9, mtime=0)


def zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # of a fixed date, so that a commit builds the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def require_ours(folder: Path) -> None:
    """It must be missing, empty, or a site with nothing added, since it will be replaced whole."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise GraphError("{folder} is a file. Name a new or empty folder.", folder=folder)
    mark = folder / MARK
    ours = {MARK, *mark.read_text(encoding="utf-8").splitlines()} if mark.is_file() else set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if not path.is_dir() and name not in ours and path.name != ".DS_Store":
            raise GraphError(
                "{folder} holds {name}, which is not part of a site that GCN Lab built. "
                "Move that, or name a new or empty folder.",
                folder=folder,
                name=name,
            )


def write_site(folder: Path, files: Iterable[File]) -> None:
    """An earlier site stays whole until the new one is complete."""
    folder = folder.resolve()
    require_ours(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as beside:
        new, old, names = Path(beside, "new"), Path(beside, "old"), []
        for name, content in files:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
            names.append(name)
        (new / MARK).write_bytes("".join(f"{name}\n" for name in sorted(names)).encode())
        require_ours(folder)  # minutes have passed
        if folder.exists():
            folder.rename(old)
        try:
            new.rename(folder)
        except OSError:
            if old.exists():
                old.rename(folder)
            raise
