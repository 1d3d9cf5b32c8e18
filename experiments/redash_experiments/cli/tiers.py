"""`redash tiers`."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from redash_env import RedashError, load_policy
from redash_env.documents import plain
from redash_env.policies.npc import DESCRIPTION, WEIGHTS
from redash_experiments.arena import play_match
from redash_experiments.arena.intervals import span
from redash_experiments.cli.guards import check_folder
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

TARGETS = {"easy": 0.2, "normal": 0.35, "hard": 0.5}
MOST_TIERS = 20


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
            help="A tier to make. May be repeated; by default easy=20% normal=35% hard=50%.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="DIR", help="Where to save them; by default NPC/tiers, or runs/champion/tiers."
        ),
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
    """Make easy, normal and hard versions of an NPC.

    Each tier is tuned until it gets its target score against the --against policy.
    """
    from redash_experiments.npcs.tiers import make_tiers

    targets = read_targets(target) if target else TARGETS
    strong = trained(loaded(npc, scenario, changes), "tiers")
    home = Path(npc).expanduser()
    out = out or (home if (home / DESCRIPTION).exists() else Path("runs", plain(npc))) / "tiers"
    for name in targets:  # --overwrite is for tiers, and never for a training run
        check_folder(out / name, (DESCRIPTION, WEIGHTS), overwrite)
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
            span(tier.match.interval),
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
