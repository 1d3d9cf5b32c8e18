"""`redash fight` and `replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from redash_env import Fight, RedashError, load_policy
from redash_env.policies.custom import describe_failure, is_users_python
from redash_env.saved_fights import SavedFight
from redash_experiments.cli.guards import check_pages
from redash_experiments.cli.options import Changes, Json, PolicyName, ScenarioName, Side, overrides
from redash_experiments.cli.output import asides, say, say_json

Html = Annotated[
    Path | None, Option(metavar="FILE", help="Write a page that steps through the fight.")
]


def fight(
    scenario: ScenarioName,
    first: PolicyName,
    second: Annotated[str, Argument(metavar="POLICY", help="Its opponent.")],
    seed: Annotated[
        int | None, Option(metavar="N", help="By default a fresh one, which is printed.")
    ] = None,
    number: Annotated[
        int,
        Option(metavar="N", help="Which of the seed's fights to play, as `arena` numbers them."),
    ] = 0,
    side: Side = None,
    changes: Changes = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save it for `replay`.")] = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Play one fight, and tell it blow by blow."""
    if save and save.exists():
        try:
            SavedFight.read(save)
        except RedashError:
            raise RedashError(f"{save} exists and is not a saved fight; choose another") from None
    check_pages(html)
    bout = Fight(scenario, seed, overrides=overrides(changes), number=number)
    policies = (second, first) if bout.scenario.team(side) == 1 else (first, second)
    with asides():
        players = [load_policy(policy, bout.scenario) for policy in policies]
    seats = dict(zip(bout.scenario.team_names, policies, strict=True))
    try:
        with asides():
            bout.play(*players)
    except Exception as error:
        chooser = players[bout.scenario.team(bout.decision.team)] if bout.decision else None
        if chooser is None or not is_users_python(chooser):
            raise
        if not as_json:
            say(bout.record(seats).tell())
        problem = describe_failure(chooser.name, error, bout.legal_actions())
        raise RedashError(f"{problem}\nIt was fight {number} of seed {bout.seed}.") from error
    saved = bout.record(seats)
    if save:
        saved.write(save)
    if html:
        write_html(html, saved)
    if as_json:
        result = {"winner": bout.winner, "rounds": bout.round, "seed": bout.seed}
        say_json({**result, "policies": seats, "choices": bout.choices})
    else:
        say(saved.tell())


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A fight from `fight --save` or `play`.")],
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Tell a saved fight again, or make a page of it."""
    saved = SavedFight.read(file)
    if html:
        write_html(html, saved)
    if as_json:
        say_json(saved.model_dump())
    else:
        say(f"Wrote {html}. Open it in a browser." if html else saved.tell())


def write_html(path: Path, saved: SavedFight) -> None:
    from redash_experiments.pages.replay import write_replay

    write_replay(path, saved)
