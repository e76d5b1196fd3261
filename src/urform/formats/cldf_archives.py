"""CLDF datasets in a zip archive, as Zenodo, GitHub and the workbench give them."""

import io
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from urform.core.errors import InputError, Place
from urform.formats.cldf_reading import cldf_entries
from urform.formats.entries import Entries
from urform.formats.text import MOST_BYTES, read_bytes


def archive_entries(path: Path) -> Entries:
    """Rows are those of the table of forms."""
    with TemporaryDirectory() as folder:
        try:
            entries = cldf_entries(_unpacked_metadata(zipfile.ZipFile(io.BytesIO(read_bytes(path))), Path(folder)))
        except InputError as error:
            raise InputError(error.cause.replace(folder, path.name), error.remedy, Place(path)) from error
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            cause = f"This is not a zip archive that can be opened ({error})."
            raise InputError(cause, "Unpack it, and name the folder.", Place(path)) from error
    problems = [replace(problem, place=Place(path, problem.place.row)) for problem in entries.problems]
    return replace(entries, file=str(path), problems=problems)


def _unpacked_metadata(archive: zipfile.ZipFile, folder: Path) -> Path:
    """Only the dataset's own folder is unpacked: the raw data beside it can be far larger."""
    members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX/")]
    described = _within_limit([member for member in members if member.filename.endswith(".json")])
    found = [member.filename for member in described if b"#FormTable" in archive.read(member)]
    if not found:
        raise InputError("This archive holds no CLDF word list.", "Unpack it, and name the file with the words.")
    # Lexibank keeps its sources' datasets under `raw`, below its own.
    metadata = min(found, key=lambda name: (name.count("/"), name))
    own = PurePosixPath(metadata).parent
    archive.extractall(folder, _within_limit([m for m in members if PurePosixPath(m.filename).is_relative_to(own)]))
    return Path(archive.extract(metadata, folder))


def _within_limit(members: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise InputError(
            f"The dataset unpacks to more than {MOST_BYTES // 10**6} MB.", "Unpack it, and name its folder."
        )
    return members
