"""The manual's tables come from the code, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from redash_env import Fight
from redash_experiments.cli import app
from redash_experiments.reference import refreshed

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = get_command(app).commands
EXAMPLE = re.compile(r"^```(python|console|yaml)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page).lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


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


def test_commands_too_slow_to_run_have_real_options():
    lines = [
        line
        for page in PAGES
        for block in re.findall(r"^```sh\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)
        for line in re.findall(r"(?:^|\s)redash ([^|>\n]*)", block.replace("\\\n", ""))
    ]
    assert lines
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        COMMANDS[name].make_context(name, arguments)


def test_every_page_and_command_is_listed():
    readme, listing = text_of(PAGES[0]), text_of(ROOT / "docs" / "commands.md")

    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    assert [name for name in COMMANDS if f"`{name}`" not in listing] == []


@pytest.mark.parametrize("package", ["redash_env", "experiments/redash_experiments"])
def test_the_architecture_page_maps_the_real_layout(package):
    page = text_of(ROOT / "docs" / "architecture.md")
    listing = re.search(rf"^{package}/.*\n((?:  .*\n)+)", page, re.MULTILINE)[1]
    folder = ROOT / package
    real = {path.name for path in folder.glob("[!_]*.py")}
    real |= {f"{path.parent.name}/" for path in folder.glob("*/__init__.py")}

    assert set(re.findall(r"\w+(?:\.py|/)", listing)) == real


def test_links_lead_to_files_and_headings():
    links = [
        (page, *link.partition("#")[::2])
        for page in PAGES
        for link in re.findall(r"\]\((?!https:)(.*?)\)", text_of(page))
    ]
    assert links
    for page, file, heading in links:
        target = page.parent / file if file else page
        assert target.exists(), page.name
        assert not heading or heading in anchors(target), page.name


def test_the_readme_quotes_a_real_fight():
    fight = Fight("twins", seed=1)
    fight.play("tactician", "brawler")
    quoted = re.search(r"```text\n(Round .*?)```", text_of(ROOT / "README.md"), re.DOTALL)[1]
    assert quoted in fight.narrate()
