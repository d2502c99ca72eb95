"""The commands of the pages for teachers run, and print what the pages show."""

import re
import shlex

from tests.outside import ROOT
from tests.support import run


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_a_teacher_gets_from_a_first_bot_to_a_ranking(tmp_path):
    text = page("teaching.md")
    name, source = re.search(r"as `(.*?)`:\n\n```python\n(.*?)```", text, re.DOTALL).groups()
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text(source)
    commands = re.findall(r"^cardtable (.*)", text, re.MULTILINE)
    assert [command.split()[0] for command in commands] == ["hearts", "arena", "tournament"]
    for command in commands:
        done = run(*shlex.split(command), cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert "  student-a\n" in done.stdout and "Disqualified" not in done.stdout
    for name in ("results.html", "marks.csv", "feedback/student-a.html"):
        assert "student-a" in (tmp_path / name).read_text("utf-8")


def test_the_standings_on_the_page_are_the_real_ones():
    shown = re.search(r"\$ cardtable (.*?)\n(.*?)```", page("tournament.md"), re.DOTALL)
    assert run(*shlex.split(shown[1]), cwd=ROOT / "examples").stdout == shown[2]
