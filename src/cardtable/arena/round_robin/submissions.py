"""Finding each student's bot in what a course site hands a teacher. No code is run.

Paths here are as the teacher would type them, so they may lead through zips.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cardtable.arena.round_robin.results import Skipped
from cardtable.errors import BadInput, quote_path, trying_to
from cardtable.runtime.text import listed
from cardtable.seats import notebook
from cardtable.seats.names import FILE_ENDINGS, is_file
from cardtable.seats.unpacking import check_whole, is_zip, on_disk, read_upload

MAX_DEPTH = 8
"""Of the folders and zips within one submission."""

_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini")
_TESTS = re.compile(r"tests?(_.*|\..*)?|.*_tests?\..*|conftest\.py", re.IGNORECASE)
_CLASS = re.compile(r"^\s*class\s+(\w+)\s*\(([^)]*)", re.MULTILINE)
_PLAYER = re.compile(r"Player|\w+Bot")


class Found(NamedTuple):
    """A bot's file, and whose it is. A file that stands alone has no `student`."""

    path: Path
    student: str | None


@dataclass
class _Code:
    path: Path

    @cached_property
    def text(self) -> str:
        with suppress(OSError, ValueError):  # Loading the file will say what is wrong with it.
            data = on_disk(self.path).read_bytes()
            if self.path.suffix.lower() == notebook.SUFFIX:
                return "\n".join(notebook.code_cells(data))
            return data.decode("utf-8-sig", errors="replace")
        return ""

    @cached_property
    def classes(self) -> dict[str, list[str]]:
        """The names of each one's bases."""
        return {name: re.findall(r"\w+", bases) for name, bases in _CLASS.findall(self.text)}

    @property
    def identity(self) -> tuple[str, str]:
        return _own_name(self.path), self.text

    @property
    def is_whole(self) -> bool:
        return "def choose_pass" in self.text and "def choose_card" in self.text

    def uses(self, path: Path) -> bool:
        """Whether it imports this file or folder, or has its name in quotes."""
        name, module = re.escape(_own_name(path)), re.escape(stem(path))
        use = rf"""^\s*(from +|import +(.*, *)?)([\w.]*\.)?{module}\b|["'/]{name}["'/]"""
        return path != self.path and bool(re.search(use, self.text, re.MULTILINE))


class _Submission(NamedTuple):
    """What one student has handed in."""

    student: str
    parts: list[Path]


def stem(path: Path) -> str:
    """A file's name without `.py`, `.zip` or the like."""
    name = _own_name(path)
    ending = next((each for each in (*FILE_ENDINGS, ".zip") if name.lower().endswith(each)), "")
    return name[: len(name) - len(ending)]


def find_bots(download: Path) -> list[Found | Skipped]:
    """All that a folder or a zip holds, in the order of the names."""
    try:
        found = sorted(_found_in(download), key=lambda each: str(each.path))
    except BadInput as error:
        return [Skipped(str(download), str(error))]
    bots = [each for each in found if isinstance(each, Found)]
    if is_zip(download) and len(bots) == 1 and not bots[0].student:  # It is one student's.
        found[found.index(bots[0])] = Found(bots[0].path, student_of(download))
    return found or [Skipped(str(download), "it holds no Python file")]


def _found_in(folder: Path, depth: int = 0) -> Iterator[Found | Skipped]:
    inside = _inside(folder)
    loose = [_Code(each) for each in inside if _is_code(each) and not read_upload(each.name)]
    players = {code.path: code for code in _with_bots(loose)}
    by_student: dict[str, list[Path]] = defaultdict(list)
    for path in inside:
        is_used = any(code.uses(path) for code in loose)
        if upload := read_upload(path.name):
            by_student[upload.id].append(path)
        elif _is_container(path):
            if not is_used or _with_bots(list(_code_in([path], []))):
                by_student[path.name].append(path)
        elif is_used and (
            path.name.startswith("_") or not (path in players and players[path].is_whole)
        ):
            continue
        elif path.name.startswith("_"):
            yield Skipped(str(path), "its name begins with _")
        elif path in players or (_is_code(path) and not _TESTS.fullmatch(path.name)):
            yield _undamaged(Found(path, None), [path])
        else:
            yield Skipped(str(path), "it is no bot's file")
    submissions = [_Submission(student_of(parts[0]), parts) for parts in by_student.values()]
    if len(submissions) == 1 and not loose and depth < MAX_DEPTH:
        only = submissions[0].parts[0]
        if not read_upload(only.name) and (is_zip(folder) or _is_a_class(only)):
            yield from _found_in(only, depth + 1)  # A download often has a folder around it all.
            return
    yield from _chosen(submissions)


def _is_a_class(path: Path) -> bool:
    bots = _with_bots(list(_code_in([path], [])))
    return sum(not _is_helper(code, bots) for code in bots) > 1


def _chosen(submissions: Sequence[_Submission]) -> Iterator[Found | Skipped]:
    """The bot of each submission."""
    troubles: list[list[str]] = [[] for _ in submissions]
    codes = [list(_code_in(it.parts, own)) for it, own in zip(submissions, troubles, strict=True)]
    candidates = [_with_bots(own) or (own if len(own) == 1 else []) for own in codes]
    starters = _starters(candidates)
    for (student, parts), own, trouble in zip(submissions, candidates, troubles, strict=True):
        bots = [code for code in own if code.identity not in starters]
        bots = [code for code in bots if not _is_helper(code, bots)] or bots
        if len(entries := _likeliest(bots)) == 1:
            yield _undamaged(Found(entries[0].path, student), parts)
            why = f"the entry of {student} is {_own_name(entries[0].path)}"
            yield from (Skipped(str(code.path), why) for code in bots if code not in entries)
            continue
        if entries:
            names = listed(_own_name(code.path) for code in entries)
            why = f"{names} each hold a bot; call the entry bot.py"
        elif own:
            why = f"its only bot is {_own_name(own[0].path)}, which came with the assignment"
        else:
            why = "it holds no Python file with a subclass of Player"
        yield Skipped(str(parts[0]), next(iter(trouble), why))


def _starters(candidates: Sequence[list[_Code]]) -> set[tuple[str, str]]:
    """The files that two students or more have, unchanged, beside a bot of their own."""
    copies = Counter(each for own in candidates for each in {code.identity for code in own})
    beside = Counter(
        code.identity
        for own in candidates
        if any(copies[code.identity] == 1 for code in own)
        for code in own
    )
    return {identity for identity, count in beside.items() if count > 1}


def _undamaged(found: Found, parts: Sequence[Path]) -> Found | Skipped:
    try:
        for path in parts if found.path in parts else [found.path.parent]:
            check_whole(path)
    except BadInput as error:
        return Skipped(str(parts[0]), str(error))
    return found


def _with_bots(codes: Sequence[_Code]) -> list[_Code]:
    """Those that seem to define a subclass of `Player`, though it be through another's class."""
    classes = {name: bases for code in codes for name, bases in code.classes.items()}

    def is_player(name: str, depth: int) -> bool:
        if name in classes and name not in classes[name]:
            return depth < MAX_DEPTH and any(is_player(base, depth + 1) for base in classes[name])
        return bool(_PLAYER.fullmatch(name))

    return [
        code
        for code in codes
        if any(is_player(base, 0) for bases in code.classes.values() for base in bases)
    ]


def _is_helper(code: _Code, bots: Sequence[_Code]) -> bool:
    """Whether another of these bots is built on this one, or uses it and it is no whole bot."""
    return any(
        other.uses(code.path) and not (code.is_whole and code.classes.keys().isdisjoint(bases))
        for other in bots
        for bases in other.classes.values()
    )


def _likeliest(bots: list[_Code]) -> list[_Code]:
    """Of one student's bots, those that are best named and placed to be the entry."""

    def marks(code: _Code) -> tuple[bool, int, bool]:
        return stem(code.path).lower() == "bot", -len(code.path.parts), code.path.suffix == ".py"

    best = max(map(marks, bots), default=())
    return [code for code in bots if marks(code) == best]


def _code_in(paths: Iterable[Path], troubles: list[str], depth: int = 0) -> Iterator[_Code]:
    """The Python files at these paths and below, but for tests and the like."""
    for path in paths:
        if depth and (_TESTS.fullmatch(path.name) or _is_link_to_folder(path)):
            continue
        if _is_code(path):
            yield _Code(path)
        elif depth < MAX_DEPTH and _is_container(path):
            try:
                inside = _inside(path)
            except BadInput as error:
                troubles.append(str(error))
                continue
            if not depth or all(each.name != "pyvenv.cfg" for each in inside):
                yield from _code_in(inside, troubles, depth + 1)


def student_of(path: Path) -> str:
    """Whose a file or a folder is, going by its name."""
    if upload := read_upload(path.name):
        return upload.student
    assignment, is_classroom, _ = path.parent.name.rpartition("-submissions")  # GitHub's layout.
    return stem(path).removeprefix(f"{assignment}-" if is_classroom else "") or path.name


def _own_name(path: Path) -> str:
    upload = read_upload(path.name)
    return upload.name if upload and upload.name else path.name


def _inside(path: Path) -> list[Path]:
    with trying_to(f"read {quote_path(path)}"):
        names = sorted(each.name for each in on_disk(path).iterdir())
    return [path / name for name in names if not _CLUTTER.fullmatch(name)]


def _is_code(path: Path) -> bool:
    return is_file(path.name) and on_disk(path).is_file()


def _is_link_to_folder(path: Path) -> bool:
    """It might lead to the rest of the class."""
    return path.is_symlink() and path.is_dir()


def _is_container(path: Path) -> bool:
    return is_zip(path) or on_disk(path).is_dir()
