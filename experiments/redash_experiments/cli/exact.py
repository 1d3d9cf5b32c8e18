"""`redash odds` and `solve`."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from redash_env import Scenario, load_scenario
from redash_env.policies.loading import shipped_policies
from redash_env.policies.solution import DESCRIPTION, TABLE
from redash_experiments.cli.guards import check_folder, check_nameable
from redash_experiments.cli.options import Changes, Json, Overwrite, ScenarioName, overrides
from redash_experiments.cli.output import console, say, say_json, say_table
from redash_experiments.exact import MAX_STATES

if TYPE_CHECKING:
    from redash_experiments.exact.graph import Graph
    from redash_experiments.exact.odds import Exchange, Odds

MaxStates = Annotated[
    int, Option(metavar="N", min=1, help="Solve exactly only up to this many states.")
]


def odds(
    scenario: ScenarioName,
    attacker: Annotated[
        str | None, Option(metavar="FIGHTER", help="By default, the first fighter.")
    ] = None,
    defender: Annotated[
        str | None, Option(metavar="FIGHTER", help="By default, the attacker's first foe.")
    ] = None,
    attacks: Annotated[
        list[str] | None,
        Option("--attack", metavar="NAME", help="Only this attack or group. May be repeated."),
    ] = None,
    seed: Annotated[
        int, Option(metavar="N", help="Which draw to use, if the fighters are drawn.")
    ] = 0,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Give the exact odds of each attack against each defence.

    Both fighters are fresh, and in reach.
    """
    from redash_experiments.exact.odds import exact_odds

    setting = load_scenario(scenario, overrides(changes))
    found = exact_odds(setting, attacker, defender, attacks or (), seed)
    blind = found.blind()
    if as_json:
        exchanges = [asdict(each) for each in found.exchanges]
        say_json(
            {
                "attacker": found.attacker,
                "defender": found.defender,
                "exchanges": [each | each.pop("chances") for each in exchanges],
                "best_defences": found.best_defences(),
                "best_attacks": found.best_attacks(),
                "blind": blind and blind._asdict(),
            }
        )
        return
    drawn = f", as drawn with seed {seed}" * (len(setting.versions) > 1)
    say(f"{found.attacker} attacks {found.defender}{drawn}. Both are fresh, and in reach.")
    say_odds(found, "Chance of a hit, and mean damage", hit_and_damage)
    if others := list(found.exchanges[0].chances)[1:]:
        about = "Chance of " + " and of ".join(others)
        say_odds(found, about, lambda each: " ".join(f"{each.chances[n]:5.1%}" for n in others))
    if found.defences:
        say("\nThe best reply to a revealed choice, by mean damage and then by hits:\n")
        replies = found.best_defences() | found.best_attacks()
        say_table(["Shown", "Reply"], [(shown, ", ".join(best)) for shown, best in replies.items()])
    if blind:
        say(f"\nIf both choose blind, best play does {blind.mean_damage:.2f} damage on average:")
        say(f"  {found.attacker}: {spell_mix(blind.attacks)}")
        say(f"  {found.defender}: {spell_mix(blind.defences)}")


def hit_and_damage(exchange: "Exchange") -> str:
    return f"{exchange.chances['hit']:.1%} {exchange.mean_damage:5.1f}"


def spell_mix(mix: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {share:.1%}" for name, share in mix.items())


def say_odds(found: "Odds", about: str, show: Callable[["Exchange"], str]) -> None:
    """A row for each attack and a column for each defence. Attacks that take none come after."""
    say(f"\n{about}:")
    cells = {(each.attack, each.defence): show(each) for each in found.exchanges}
    unanswered = "no defence chosen" if found.defences else "Odds"
    for columns in found.defences, [None]:
        rows = [
            (attack, *(cells.get((attack, column), "") for column in columns))
            for attack in found.attacks
            if any((attack, column) in cells for column in columns)
        ]
        if rows:
            say()
            say_table(["Attack", *(each or unanswered for each in columns)], rows, len(columns))


def solve(
    scenario: ScenarioName,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Save the solution here, to use as a POLICY.")
    ] = None,
    overwrite: Overwrite = False,
    max_states: MaxStates = MAX_STATES,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Find the exact equilibrium of a small duel, such as pocket."""
    from redash_experiments.exact import solver

    setting, folder = load_scenario(scenario, overrides(changes)), out and out.expanduser()
    if folder:
        check_nameable(folder, shipped_policies(setting))
        check_folder(folder, (DESCRIPTION, TABLE), overwrite)
    graph = explore(setting, max_states)
    play = solver.solve(graph)
    # Through the table that is saved, so that the check covers what users will play.
    exploitability = max(0.0, solver.best_response(graph, play.policy).score - 0.5)
    if folder:
        play.policy.save(folder)
    if as_json:
        summary = {"value": play.value, "states": graph.states, "exploitability": exploitability}
        say_json(summary | {"seats": [asdict(seat) for seat in play.seats]})
        return
    say(f"{setting.name} has {graph.states:,} states. With best play on both sides:\n")
    rows = [
        (seat.team, *(f"{each:.3%}" for each in (seat.wins, seat.draws, seat.losses, seat.score)))
        for seat in play.seats
    ]
    say_table(["Team", "Wins", "Draws", "Losses", "Score"], rows, 4)
    say()
    used = [name for name, times in play.uses.items() if times]
    rows = [(name, *(f"{seat.uses[name]:.3f}" for seat in play.seats)) for name in used]
    say_table(["Times chosen in a fight", *setting.team_names], rows, len(play.seats))
    say(f"\nExploitability, or what a best response scores above a half: {exploitability:.9f}")
    if folder:
        say(f"Saved in {folder}, which any command takes as a POLICY.")


def explore(scenario: Scenario, max_states: int = MAX_STATES) -> "Graph":
    """`build_graph`, with its progress shown on a terminal."""
    from redash_experiments.exact.graph import build_graph

    with console(stderr=True).status("Counting states") as status:
        return build_graph(
            scenario,
            max_states,
            lambda done, found: status.update(f"Explored {done:,} of {found:,} states found"),
        )
