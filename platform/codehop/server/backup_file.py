"""A backup is a zip archive around Neo4j's own dump, whose checksum it adds."""

import os
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from codehop_ingest.system.files import replacing
from codehop_queries.errors import RequestError

DUMP = "neo4j.dump"


def check_target(file: Path) -> None:
    """Refuse a path that cannot take a new file, before any work is done for it."""
    if os.path.lexists(file):
        raise RequestError(f"{file} exists, and a backup replaces nothing. Give a new file's name.")
    try:
        tempfile.TemporaryFile(dir=file.parent).close()
    except OSError as error:
        raise RequestError(
            f"Cannot write in {file.parent}: {error.strerror}. Give a file in another folder."
        ) from error


def pack(dump: Path, file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with replacing(file) as unfinished, unfinished.open("wb") as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            archive.write(dump, DUMP)
        stream.flush()
        os.fsync(stream.fileno())
        check_target(file)


def unpack(file: Path, folder: Path) -> None:
    """Put the dump in `folder`, or refuse the file."""
    try:
        stream = file.open("rb")
    except OSError as error:
        raise RequestError(f"Cannot read {file}: {error.strerror}. Nothing was changed.") from error
    with stream, (folder / DUMP).open("wb") as target:
        try:
            with zipfile.ZipFile(stream) as archive, archive.open(DUMP) as dump:
                shutil.copyfileobj(dump, target)
        # zipfile has no one error for a damaged header: it may read as encryption or a bad offset.
        except (
            zipfile.BadZipFile,
            zlib.error,
            KeyError,
            EOFError,
            RuntimeError,
            ValueError,
        ) as error:
            raise refusal(file, str(error).strip('"')) from error


def refusal(file: Path, cause: str) -> RequestError:
    return RequestError(
        f"{file} is damaged, or is no file that `codehop db backup` wrote ({cause}). "
        "Nothing was changed. Try another copy."
    )
