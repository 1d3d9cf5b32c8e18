"""`redash export`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from redash_env import Policy, RedashError, load_policy
from redash_env.policies.base import Planner
from redash_env.policies.loading import shipped_cards
from redash_env.policies.npc import Npc
from redash_experiments.arena import play_match
from redash_experiments.cli.guards import check_free, check_pages
from redash_experiments.cli.jobs import Cores
from redash_experiments.cli.npcs import (
    Fights,
    NpcName,
    Setting,
    Team,
    loaded,
    trained,
    usual_fights,
)
from redash_experiments.cli.options import Changes, Json, Overwrite, Seed
from redash_experiments.cli.output import asides, console, say, say_json, say_table

YARDSTICKS = ("tactician", "brawler")


def export(
    npc: NpcName,
    onnx: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Write an ONNX file for a game engine, and its contract beside it."
        ),
    ] = None,
    card: Annotated[
        Path | None, Option(metavar="FILE", help="Write a tactic card in YAML, for a game master.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="The card's printable page; by default beside it.")
    ] = None,
    rules: Annotated[
        int | None,
        Option(metavar="N", min=4, max=20, help="The most rules on the card; by default 20."),
    ] = None,
    side: Team = None,
    scenario: Setting = None,
    changes: Changes = None,
    fights: Fights = None,
    seed: Seed = 0,
    workers: Cores = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Export an NPC as an ONNX file or a tactic card.

    --html, --rules, --side, --fights and --workers are for --card, which takes any POLICY but
    search and a solution.
    """
    if not (onnx or card):
        raise RedashError("say what to export: --onnx FILE, --card FILE, or both")
    if not card and (html or rules or side or fights or workers):
        raise RedashError("--html, --rules, --side, --fights and --workers go with --card")
    policy = loaded(npc, scenario, changes)
    if isinstance(policy, Planner):
        raise RedashError(f"{npc} plans from whole positions, so it cannot be exported")
    policy.scenario.team(side)
    for path in filter(None, (onnx, card)):  # first, as a folder has no name to give a suffix
        check_free([path], overwrite)
    files = {"onnx": onnx, "contract": onnx and onnx.with_suffix(".contract.json")}
    files |= {"card": card, "html": card and (html or card.with_suffix(".html"))}
    paths = {kind: path for kind, path in files.items() if path}
    check_free(list(paths.values()), overwrite)
    check_pages(paths.get("html"))

    result: dict[str, Any] = {kind: str(path) for kind, path in paths.items()}
    if onnx:
        result["largest_error"] = error = to_onnx(trained(policy, "--onnx"), paths, seed)
        if not as_json:
            say(f"Wrote {onnx}, for {policy.scenario.name}, and its contract {paths['contract']}.")
            say(f"On real decisions, its probabilities are the NPC's to within {error:.0e}.")
    if card:
        result |= to_card(policy, paths, rules, fights, seed, side, workers, as_json)
    if as_json:
        say_json(result)


def to_onnx(npc: Npc, paths: dict[str, Path], seed: int) -> float:
    try:
        from redash_experiments.npcs.export import export_onnx
    except ModuleNotFoundError as error:
        advice = 'pip install "redash-env[onnx]"'
        raise RedashError(f"--onnx needs the package {error.name}: {advice}") from None
    return export_onnx(npc, paths["onnx"], paths["contract"], seed)


def to_card(
    npc: Policy,
    paths: dict[str, Path],
    rules: int | None,
    fights: int | None,
    seed: int,
    side: str | None,
    workers: int | None,
    quiet: bool,
) -> dict[str, Any]:
    from redash_experiments.npcs import card_files
    from redash_experiments.npcs.distil import MOST_RULES, distil

    setting, fights = npc.scenario, fights or usual_fights(npc)
    play = partial(play_match, workers=workers)
    with asides(), console(stderr=True).status("Distilling"):
        draft = distil(npc, fights, rules or MOST_RULES, seed, side, play)
        cards = (name for name in YARDSTICKS if name in shipped_cards(setting))
        rivals = [npc, *(load_policy(name, setting) for name in cards)]
        comparisons = [
            card_files.Comparison(
                *(play(setting, each, rival, fights, seed, side) for each in (npc, draft.card()))
            )
            for rival in rivals
        ]
    seat = f" as {setting.team_names[setting.team(side)]}" if side else ""
    about = f"Distilled from {npc.name}, to play {setting.name}{seat}."
    card_files.write_card(draft, paths["card"], about)
    card_files.write_sheet(draft, paths["html"], paths["card"].stem, about, comparisons)
    if not quiet:
        say(f"Wrote {paths['card']}, with {len(draft.entries)} rules. Print {paths['html']}.\n")
        say_table(card_files.COLUMNS, card_files.strength_rows(comparisons), 4)
    matches = [
        {"against": each.card.b, "lost": each.lost, "npc": asdict(each.npc)}
        | {"card": asdict(each.card)}
        for each in comparisons
    ]
    return {"rules": len(draft.entries), "matches": matches}
