"""`redash list`, `new` and `check`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from redash_env import RedashError, load_policy, load_scenario
from redash_env.documents import Document
from redash_env.policies.loading import shipped_cards
from redash_env.scenario import shipped_scenarios
from redash_env.storage import locate, write_atomically
from redash_experiments.cli.options import Changes, Json, overrides
from redash_experiments.cli.output import say, say_json, say_table


def list_shipped(as_json: Json = False) -> None:
    """List the shipped scenarios, gear and tactics."""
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
            {"name": name, "ruleset": ruleset, "about": Document.read(path).data["about"]}
            for ruleset, scenario in examples.items()
            for name, path in shipped_cards(scenario).items()
        ],
    }
    if as_json:
        say_json(listing)
        return
    for heading, entries in listing.items():
        columns = [heading.title(), *(key.title() for key in entries[0] if key != "name")]
        say_table(columns, [list(entry.values()) for entry in entries])
        say()


def new(
    scenario: Annotated[str, Argument(help="A shipped scenario or tactic card, or a YAML path.")],
    file: Annotated[Path, Argument(help="Where to put the copy.")],
) -> None:
    """Copy a scenario or a tactic card, to edit."""
    known = {**shipped_cards(load_scenario("twins")), **shipped_scenarios()}
    source = locate("scenario or card", scenario, known)
    if file.exists():
        raise RedashError(f"{file} already exists; choose another name")
    Document.read(source)
    write_atomically(file, source.read_bytes())
    say(f"Wrote {file}. After editing it, run: redash check {file}")


def check(
    file: Annotated[str, Argument(help="A scenario or a tactic card.")],
    scenario: Annotated[str, Option(help="For a card: the scenario to check it in.")] = "twins",
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Validate a scenario and show its derived stats, or validate a tactic card."""
    known = {**shipped_cards(load_scenario("twins")), **shipped_scenarios()}
    path = locate("scenario or card", file, known)
    if isinstance(Document.read(path).data.get("rules"), list):
        setting = load_scenario(scenario, overrides(changes))
        load_policy(path, setting)
        if as_json:
            say_json({"card": file, "scenario": setting.name})
        else:
            say(f"{file} is a valid card for {setting.name}.")
        return
    setting = load_scenario(path, overrides(changes))
    stats = setting.summary()
    if as_json:
        say_json({"scenario": setting.name, "ruleset": setting.ruleset.name, "fighters": stats})
        return
    say(f"{file} is a valid {setting.ruleset.name} scenario. {setting.about}\n")
    labels = next(iter(stats.values()))
    rows = [(label, *(sheet[label] for sheet in stats.values())) for label in labels]
    say_table(["", *stats], rows, len(stats))
