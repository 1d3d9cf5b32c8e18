"""`redash fight` and `replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from redash_env import Fight, RedashError
from redash_env.saved_fights import SavedFight
from redash_experiments.cli.options import Changes, Json, PolicyName, ScenarioName, Side, overrides
from redash_experiments.cli.output import asides, say, say_json


def fight(
    scenario: ScenarioName,
    first: PolicyName,
    second: PolicyName,
    seed: Annotated[int | None, Option(help="By default a fresh one, which is printed.")] = None,
    number: Annotated[int, Option(help="Which of the seed's fights to play.")] = 0,
    side: Side = None,
    changes: Changes = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save it for `replay`.")] = None,
    as_json: Json = False,
) -> None:
    """Play one fight, and tell it blow by blow."""
    if save and save.exists():
        try:
            SavedFight.read(save)
        except RedashError:
            raise RedashError(f"{save} exists and is not a saved fight; choose another") from None
    bout = Fight(scenario, seed, overrides=overrides(changes), number=number)
    policies = (second, first) if bout.scenario.team(side) == 1 else (first, second)
    with asides():
        bout.play(*policies)
    if save:
        bout.save(save)
    seats = dict(zip(bout.scenario.team_names, policies, strict=True))
    if as_json:
        result = {"winner": bout.winner, "rounds": bout.round, "seed": bout.seed}
        say_json({**result, "policies": seats, "choices": bout.choices})
        return
    against = " against ".join(f"{team} ({policy})" for team, policy in seats.items())
    say(f"{bout.scenario.name}: {against}, seed {bout.seed}")
    for name, values in bout.drawn.items():
        drawn = (f"{key} {'none' if value is None else value}" for key, value in values.items())
        say(f"  {name}: {', '.join(drawn)}")
    say(f"\n{bout.narrate()}")


def replay(
    file: Annotated[Path, Argument(help="A fight saved by `fight --save`.")], as_json: Json = False
) -> None:
    """Tell a saved fight again."""
    saved = SavedFight.read(file)
    if as_json:
        say_json(saved.model_dump())
    else:
        say(saved.narrate())
