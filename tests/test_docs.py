"""The manual's tables come from the code, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from redash_env import Fight
from redash_experiments.cli import app
from redash_experiments.reference import refreshed

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(python|console|yaml)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text("utf-8")


def each(pages):
    """The README trains two stock models, which is slow."""
    marks = {"README.md": [pytest.mark.slow]}
    cases = [pytest.param(page, id=page.name, marks=marks.get(page.name, [])) for page in pages]
    return pytest.mark.parametrize("page", cases)


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


@each([page for page in PAGES if "<!-- generated" in text_of(page)])
def test_tables_are_up_to_date(page):
    assert text_of(page) == refreshed(text_of(page)), "run `make docs`"


@each([page for page in PAGES if EXAMPLE.search(text_of(page))])
def test_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in EXAMPLE.findall(text_of(page)):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "yaml":
            Path("example.yaml").write_text(code, "utf-8")
            run("check", "example.yaml")
        else:
            for command in code.splitlines():
                run(*shlex.split(command.removeprefix("$ redash ")))


def test_links_lead_to_files_and_headings():
    links = [
        (page, *link.partition("#")[::2])
        for page in PAGES
        for link in re.findall(r"\]\((?!https:)(.*?)\)", text_of(page))
    ]
    assert links
    for page, file, heading in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or f"#-{heading}\n" in text_of(target).lower().replace(" ", "-")


def test_the_readme_quotes_a_real_fight():
    fight = Fight("twins", seed=1)
    fight.play("tactician", "brawler")
    quoted = re.search(r"```text\n(Round .*?)```", text_of(ROOT / "README.md"), re.DOTALL)[1]
    assert quoted in fight.narrate()
