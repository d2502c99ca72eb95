"""Files as a course site hands them out: in zips, or side by side under long names.

A path may lead through a zip, as `class.zip/a/bot.py` does. What is unpacked goes to a temporary
folder, which lasts as long as this process.
"""

import atexit
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from cardtable.errors import BadInput, quote, trying_to

MAX_BYTES = 200 * 10**6
MAX_FILES = 10_000

_MOODLE = re.compile(
    r"(?P<id>(?P<student>.+?)_\d+)_assignsubmission_(file|onlinetext)_?(?P<name>.*)"
)
_CANVAS = re.compile(r"(?P<id>(?P<student>.+?)(?:_LATE|_late)?_\d+)_\d{3,}_(?P<name>.+)")
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")


@dataclass(frozen=True)
class Upload:
    """What a site's name for a file or a folder says."""

    student: str
    id: str
    """Tells namesakes apart."""
    name: str
    """What the student called the file."""


def read_upload(name: str) -> Upload | None:
    """Whose a file is, if Moodle or Canvas has named it."""
    if found := _MOODLE.fullmatch(name):
        return Upload(found["student"], found["id"], found["name"])
    if found := _CANVAS.fullmatch(name):
        whose = re.sub("_LATE|_late", "", found["id"])
        return Upload(found["student"], whose, _RESUBMITTED.sub("", found["name"]))
    return None


def is_zip(path: Path) -> bool:
    """Whether a path is named as a zip is."""
    return path.suffix.lower() == ".zip"


def on_disk(path: Path) -> Path:
    """Where `path` really is. A zip gives the folder into which it has been unpacked."""
    real = Path(path.anchor)
    for part in path.relative_to(real).parts:
        real /= part
        if is_zip(real) and real.is_file():
            status = real.stat()
            real = _unpacked(real.absolute(), status.st_size, status.st_mtime_ns)
    return real


def among_its_own(path: Path) -> Path:
    """`on_disk`, for a file. One that a site has renamed gets its name and its neighbours back."""
    real = on_disk(path)
    upload = read_upload(real.name)
    if not upload or not upload.name or not real.is_file():
        return real
    uploads = {each: read_upload(each.name) for each in sorted(real.parent.iterdir())}
    own = {each: it.name for each, it in uploads.items() if it and it.id == upload.id and it.name}
    if len(own) == 1:
        return real
    folder = _new_folder()
    for file in filter(Path.is_file, [*own, real]):  # It comes last, for another may have its name.
        shutil.copyfile(file, folder / own[file])
    return folder / upload.name


def check_whole(path: Path) -> None:
    """Refuse a file or a folder of which a part could not be unpacked."""
    real = on_disk(path)
    for contents in _contents.values():
        for member, error in contents.damaged.items():
            if member.is_relative_to(real):
                raise BadInput(f"{quote(member.name, 80)} cannot be unpacked: {error}")


@dataclass
class _Contents:
    """What has come out of a zip, and out of those inside it."""

    bytes: int = 0
    files: int = 0
    damaged: dict[Path, str] = field(default_factory=dict)


_contents: dict[Path, _Contents] = {}
"""By the folder of each zip."""


@cache
def _unpacked(path: Path, size: int, modified: int) -> Path:
    outer = (_contents[each] for each in path.parents if each in _contents)
    contents = next(outer, _Contents())
    try:
        archive = ZipFile(path)
    except Exception as error:  # What zipfile raises for damage has no common class.
        why = getattr(error, "strerror", None) or "it is damaged"
        raise BadInput(f"the zip {quote(path.name, 80)} cannot be read: {why}") from None
    with archive:
        members = [member for member in archive.infolist() if member.filename[-1:] not in "/\\"]
        files = contents.files + len(members)
        size = contents.bytes + sum(member.file_size for member in members)
        if size > MAX_BYTES or files > MAX_FILES:
            limit = f"{MAX_BYTES // 10**6} MB" if size > MAX_BYTES else f"{MAX_FILES:,} files"
            raise BadInput(f"the zip {quote(path.name, 80)} unpacks past the limit of {limit}")
        contents.bytes, contents.files = size, files
        _contents[folder := _new_folder()] = contents
        for member in members:
            member.filename = member.filename.replace("\\", "/")  # As PowerShell writes it.
            try:
                archive.extract(member, folder)  # It drops every "..", and makes no link.
            except Exception as error:
                parts = PurePosixPath(member.filename.lstrip("/")).parts
                place = folder.joinpath(*(part for part in parts if part != ".."))
                why = "it needs a password" if member.flag_bits & 1 else "it is damaged"
                contents.damaged[place] = getattr(error, "strerror", None) or why
                with suppress(OSError):
                    place.touch()  # So that it is found, and reported.
    return folder


def _new_folder() -> Path:
    with trying_to("make a temporary folder"):
        folder = tempfile.mkdtemp(prefix="cardtable-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
