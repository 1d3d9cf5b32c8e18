"""`redash tiers`, `export` and `serve`."""

import json
import re
import sys
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from redash_env import Policy, RedashError, load_policy, load_scenario
from redash_env.documents import plain
from redash_env.policies.base import Planner
from redash_env.policies.loading import shipped_cards
from redash_env.policies.npc import DESCRIPTION, WEIGHTS, Npc
from redash_experiments.arena import play_match
from redash_experiments.cli.options import POLICY_HELP, Changes, Json, Seed, Workers, overrides
from redash_experiments.cli.output import asides, console, say, say_json, say_table

TARGETS = {"easy": 0.2, "normal": 0.35, "hard": 0.5}
MOST_TIERS = 20
YARDSTICKS = ("tactician", "brawler")

NpcName = Annotated[str, Argument(metavar="NPC", help="A trained NPC's folder, or champion.")]
Setting = Annotated[
    str | None,
    Option("--scenario", metavar="SCENARIO", help="By default, the one that it was trained on."),
]
Team = Annotated[str | None, Option(metavar="TEAM", help="The team that it will play.")]
Fights = Annotated[
    int | None,
    Option(min=2, max=1_000_000, help="Fights in each match: 20,000, or 8,000 for teams."),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace earlier results.")]


def loaded(name: str, scenario: str | None, changes: list[str] | None) -> Policy:
    with asides():
        policy = load_policy(name, scenario)
        return load_policy(policy, load_scenario(policy.scenario, overrides(changes)))


def trained(policy: Policy, job: str) -> Npc:
    if not isinstance(policy, Npc):
        raise RedashError(f"{job} needs a trained NPC, and {policy.name} is not one")
    return policy


def usual_fights(policy: Policy) -> int:
    return 8000 if policy.scenario.has_teams else 20_000


def check_free(paths: list[Path], overwrite: bool) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise RedashError(f"these must be different files: {', '.join(map(str, paths))}")
    for path in paths:
        if path.is_dir() or any(parent.is_file() for parent in path.parents):
            raise RedashError(f"cannot write {path}: a folder or a file is in the way")
        if path.exists() and not overwrite:
            raise RedashError(f"{path} already exists; choose another name, or --overwrite")


def read_targets(given: list[str]) -> dict[str, float]:
    targets: dict[str, float] = {}
    for text in given:
        match = re.fullmatch(r"\s*(?:([\w-]{1,40})\s*=)?\s*(\d*\.?\d+)\s*(%?)\s*", text)
        target = float(match[2]) / (100 if match[3] else 1) if match else -1
        if not match or not 0 < target < 1:
            raise RedashError(
                f"--target takes a score between 0 and 1, such as 0.3, 30% or easy=30%, "
                f"not {text!r}"
            )
        name = match[1] or f"score-{100 * target:g}"
        if plain(name) in map(plain, targets):
            raise RedashError(f"--target gives {name} twice")
        targets[name] = target
    if len(targets) > MOST_TIERS:
        raise RedashError(f"there are {len(targets)} targets; the limit is {MOST_TIERS}")
    return targets


def tiers(
    npc: NpcName,
    against: Annotated[
        str, Option(metavar="POLICY", help="Stands in for the player.")
    ] = "tactician",
    target: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=SCORE",
            help="A tier and its score; by default easy=20% normal=35% hard=50%.",
        ),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Gets a folder for each; by default NPC/tiers.")
    ] = None,
    side: Team = None,
    scenario: Setting = None,
    changes: Changes = None,
    fights: Fights = None,
    seed: Seed = 0,
    workers: Workers = 1,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Make weaker versions of an NPC, which score what you ask against a reference policy."""
    from redash_experiments.npcs.tiers import make_tiers

    targets = read_targets(target) if target else TARGETS
    strong = trained(loaded(npc, scenario, changes), "tiers")
    home = Path(npc).expanduser()
    out = out or (home if (home / DESCRIPTION).exists() else Path("runs", plain(npc))) / "tiers"
    check_free(
        [out / name / file for name in targets for file in (DESCRIPTION, WEIGHTS)], overwrite
    )
    for name in targets:  # --overwrite is for tiers, and never for a training run
        if any(path.name not in (DESCRIPTION, WEIGHTS) for path in (out / name).glob("[!.]*")):
            raise RedashError(f"{out / name} holds other files; choose another --out")
    with asides(), console(stderr=True).status("Tuning"):
        reference = load_policy(against, strong.scenario)
        play = partial(play_match, workers=workers)
        made = make_tiers(
            strong, reference, targets, fights or usual_fights(strong), seed, side, play
        )
    for tier in made:
        tier.npc.save(out / tier.name)
    if as_json:
        entries = [
            {"name": tier.name, "target": tier.target, "score": tier.match.score}
            | {"interval": tier.match.interval, "reached": tier.reached}
            | {"sharpness": tier.npc.description.sharpness, "path": str(out / tier.name)}
            for tier in made
        ]
        say_json({"against": against, "side": side, "tiers": entries})
        return
    rows = [
        (
            *(tier.name, out / tier.name, f"{tier.target:.1%}", f"{tier.match.score:.1%}"),
            "{:.1%} to {:.1%}".format(*tier.match.interval),
        )
        for tier in made
    ]
    say_table(["Tier", "Saved in", "Target", "Score", "95% interval"], rows, 3)
    say(f"\nAgainst {against}, on fights that tuning never met.")
    for tier in made:
        if not tier.reached and tier.limit:
            other = "weaker" if tier.limit == "strongest" else "stronger"
            say(
                f"{tier.name} is out of reach, so that tier is {npc} at its {tier.limit}. "
                f"Try a {other} --against, or change the scenario."
            )
        elif not tier.reached:
            say(f"{tier.name} missed its target; try more --fights.")


def export(
    npc: NpcName,
    onnx: Annotated[
        Path | None,
        Option(metavar="FILE", help="For a game engine, with FILE's contract beside it."),
    ] = None,
    card: Annotated[
        Path | None, Option(metavar="FILE", help="A tactic card in YAML, for a game master.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="The card's printable page; by default beside it.")
    ] = None,
    rules: Annotated[int, Option(min=4, max=20, help="The most rules on the card.")] = 20,
    side: Team = None,
    scenario: Setting = None,
    changes: Changes = None,
    fights: Fights = None,
    seed: Seed = 0,
    workers: Workers = 1,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Export an NPC as an ONNX file, or distil it into a tactic card."""
    if not (onnx or card):
        raise RedashError("say what to export: --onnx FILE, --card FILE, or both")
    if not card and (html or side or fights):
        raise RedashError("--html, --side and --fights go with --card")
    policy = loaded(npc, scenario, changes)
    if isinstance(policy, Planner):
        raise RedashError(f"{npc} plans from whole positions, so it cannot be exported")
    policy.scenario.team(side)
    for path in filter(None, (onnx, card)):
        check_free([path], overwrite)
    files = {"onnx": onnx, "contract": onnx and onnx.with_suffix(".contract.json")}
    files |= {"card": card, "html": card and (html or card.with_suffix(".html"))}
    paths = {kind: path for kind, path in files.items() if path}
    check_free(list(paths.values()), overwrite)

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
    rules: int,
    fights: int | None,
    seed: int,
    side: str | None,
    workers: int,
    quiet: bool,
) -> dict[str, Any]:
    from redash_experiments import pages
    from redash_experiments.npcs import card_files
    from redash_experiments.npcs.distil import distil

    pages.check_page(paths["html"])
    setting, fights = npc.scenario, fights or usual_fights(npc)
    play = partial(play_match, workers=workers)
    with asides(), console(stderr=True).status("Distilling"):
        draft = distil(npc, fights, rules, seed, side, play)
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


def serve(
    npc: Annotated[str, Argument(metavar="NPC", help=POLICY_HELP)],
    scenario: Annotated[
        str | None,
        Option("--scenario", metavar="SCENARIO", help="For states that name none; else the NPC's."),
    ] = None,
    changes: Changes = None,
    seed: Annotated[
        int | None, Option(help="For states that bring no dice; by default a fresh one.")
    ] = None,
) -> None:
    """Answer JSON lines on standard input and output: a fight's state in, a choice out."""
    from redash_env import Fight
    from redash_experiments.npcs.server import Server, lines_of

    policy, out = loaded(npc, scenario, changes), sys.stdout
    server = Server(policy, seed)
    with asides(), suppress(BrokenPipeError):
        Fight(policy.scenario, 0)  # so that loading the rules does not delay the first answer
        for line in lines_of(sys.stdin.buffer):
            print(json.dumps(server.reply(line)), file=out, flush=True)
