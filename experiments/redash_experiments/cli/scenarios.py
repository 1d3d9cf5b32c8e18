"""`redash list`, `new` and `check`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from redash_env import RedashError, load_policy, load_scenario
from redash_env.documents import Document, plain, under
from redash_env.policies.loading import shipped_cards, shipped_policies
from redash_env.rulesets import config_of, load_ruleset
from redash_env.scenario import DEFAULT_RULESET, Scenario, shipped_scenarios
from redash_env.storage import locate, write_atomically, yaml_files
from redash_env.tactics.cards import Card
from redash_experiments.arena.card_rules import dead_rules
from redash_experiments.cli.guards import check_nameable
from redash_experiments.cli.options import Changes, Json, overrides
from redash_experiments.cli.output import command, say, say_json, say_table
from redash_experiments.foregone import explain, judge

HEADINGS = {"scenarios": "Scenarios", "tactics": "Cards", "opponents": "Other policies"}


def list_shipped(as_json: Json = False) -> None:
    """List the shipped scenarios, gear, species and policies."""
    scenarios = [load_scenario(name) for name in shipped_scenarios()]
    examples = {scenario.ruleset.name: scenario for scenario in scenarios}
    listing: dict[str, list[dict[str, Any]]] = {
        "scenarios": [
            {
                "name": scenario.name,
                "ruleset": scenario.ruleset.name,
                "fighters": len(scenario.fighter_names),
                "about": scenario.about,
            }
            for scenario in scenarios
        ],
        "gear": [
            {"name": name, "ruleset": ruleset, "kind": kind, "about": item["about"]}
            for ruleset, scenario in examples.items()
            for kind, items in scenario.ruleset.gear().items()
            for name, item in items.items()
        ],
        "tactics": [
            {"name": name, "ruleset": ruleset, "about": Document.read(path).data.get("about", "")}
            for ruleset, scenario in examples.items()
            for name, path in shipped_cards(scenario).items()
        ],
        "opponents": [
            {"name": "search", "about": "Plays each choice out. `search:500` sets its budget."},
            {"name": "champion", "about": "A trained NPC, for Red Ash."},
        ],
    }
    if as_json:
        say_json(listing)
        return
    for heading, entries in listing.items():
        if heading == "gear":
            say_catalogue(entries)
        else:
            columns = [HEADINGS[heading], *(key.title() for key in entries[0] if key != "name")]
            say_table(columns, [list(entry.values()) for entry in entries])
        say()


def say_catalogue(entries: list[dict[str, Any]]) -> None:
    kinds: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        kinds.setdefault((entry["kind"], entry["ruleset"]), []).append(entry["name"])
    rows = [(*kind, ", ".join(names)) for kind, names in kinds.items()]
    say_table(["Catalogue", "Ruleset", "Names (--json says whose figures each has)"], rows)


def find(name: str, scenario: str | None) -> Path:
    """Every ruleset has cards of the same names, so a scenario says whose are meant."""
    ruleset = load_scenario(scenario).ruleset.name if scenario else DEFAULT_RULESET
    cards = yaml_files(config_of(ruleset, "tactics"))
    return locate("scenario or card", name, {**cards, **shipped_scenarios()})


def example_for(card: Document) -> str:
    """The smallest shipped scenario of a card's ruleset."""
    with card.blame(), under("ruleset"):
        ruleset = load_ruleset(card.data.get("ruleset") or DEFAULT_RULESET).name
    if ruleset == DEFAULT_RULESET:
        return "twins"
    files = {name: Document.read(path).data for name, path in shipped_scenarios().items()}
    own = [name for name, data in files.items() if plain(data.get("ruleset")) == plain(ruleset)]
    if not own:
        raise RedashError(f"{ruleset} ships no scenario; name one with --scenario")
    return min(own, key=lambda name: len(files[name].get("fighters") or ()))


def new(
    scenario: Annotated[
        str, Argument(metavar="SCENARIO", help="A shipped scenario or tactic card, or a YAML path.")
    ],
    file: Annotated[Path, Argument(metavar="FILE", help="Where to put the copy.")],
    card_for: Annotated[
        str | None,
        Option(
            "--scenario",
            metavar="SCENARIO",
            help="For a shipped card: a scenario of its ruleset, if not Red Ash.",
        ),
    ] = None,
) -> None:
    """Copy a scenario or a tactic card, to edit."""
    source = find(scenario, card_for)
    if file.exists():
        raise RedashError(f"{file} already exists; choose another name")
    check_nameable(
        file, [*shipped_scenarios(), *shipped_policies(load_scenario(card_for or "twins"))]
    )
    Document.read(source)
    write_atomically(file, source.read_bytes())
    say(f"Wrote {file}. After editing it, run: {command('check', file)}")


def check(
    file: Annotated[
        str,
        Argument(
            metavar="FILE", help="A scenario or a tactic card: a YAML path, or a shipped name."
        ),
    ],
    scenario: Annotated[
        str | None,
        Option(
            metavar="SCENARIO",
            help="For a card: the scenario to check it in; by default its ruleset's duel.",
        ),
    ] = None,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Validate a scenario or a tactic card.

    For a scenario, shows its stats and warns if one side almost always wins. For a card, names the
    rules that can never fire.
    """
    path = find(file, scenario)
    document = Document.read(path)
    if isinstance(document.data.get("rules"), list):
        setting = load_scenario(scenario or example_for(document), overrides(changes))
        card = load_policy(path, setting)
        dead = dead_rules(card) if isinstance(card, Card) else {}
        if as_json:
            say_json({"card": file, "scenario": setting.name, "dead_rules": dead})
        else:
            say(f"{file} is a valid card for {setting.name}.")
            for number, reason in dead.items():
                say(f"Rule {number} can never fire: {reason}.")
        return
    setting = load_scenario(path, overrides(changes))
    stats, verdict = setting.summary(), judge(setting)
    if as_json:
        heading = {"scenario": setting.name, "ruleset": setting.ruleset.name}
        say_json({**heading, "fighters": stats, **asdict(verdict)})
        return
    say(f"{file} is a valid {setting.ruleset.name} scenario. {setting.about}\n")
    say_stats(setting, stats)
    say(explain(verdict))


def say_stats(setting: Scenario, stats: dict[str, dict[str, str]]) -> None:
    """A column for each kind of fighter. Beyond a duel, each team has tables of its own."""
    names, drawn = setting.fighter_names, len(setting.sheets) > 1
    tables: dict[str, list[tuple[str, dict[str, str]]]] = {}
    for kind, copies in setting.kinds.items():
        team = setting.tables.teams[copies[0]]
        title = f"{team} ({setting.tables.teams.count(team)})" if len(names) > 2 else ""
        heading = f"{kind} x{len(copies)}" if len(copies) > 1 else kind
        tables.setdefault(title, []).append((heading, stats[names[copies[0]]]))
    across = 2 if drawn else 3  # as many as fit 80 columns
    for title, columns in tables.items():
        for first in range(0, len(columns), across):
            headings, sheets = zip(*columns[first : first + across], strict=True)
            rows = [(label, *(sheet[label] for sheet in sheets)) for label in sheets[0]]
            say_table([title, *headings], rows, len(sheets))
            say()
    if len(names) > 2:
        say("Stats that depend on a foe are against the first foe listed.")
    if drawn:
        say("Stats that are drawn anew for each fight are shown as lowest..highest.")
