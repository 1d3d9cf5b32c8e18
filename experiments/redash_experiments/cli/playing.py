"""`redash play`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from redash_env import Fight, RedashError, load_policy
from redash_env.documents import plain
from redash_env.policies.champion import CHAMPION, champions
from redash_env.saved_fights import SavedFight
from redash_experiments.cli.options import Changes, overrides
from redash_experiments.cli.output import asides, command, say

STAND_IN = "tactician"  # for a ruleset that has no champion


def play(
    scenario: Annotated[
        str | None,
        Argument(
            metavar="SCENARIO", help="A name from `redash list`, or a YAML path; by default twins."
        ),
    ] = None,
    against: Annotated[
        str | None,
        Option(
            metavar="POLICY",
            help="Your opponent; by default champion or, if none ships, tactician.",
        ),
    ] = None,
    side: Annotated[
        str | None, Option(metavar="TEAM", help="Your team; by default the first.")
    ] = None,
    hint: Annotated[
        str | None,
        Option(
            metavar="POLICY", help="Whom `hint` asks; by default champion or tactician, likewise."
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="By default a fresh one, which is printed.")
    ] = None,
    changes: Changes = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save the fight; by default in fights/.")
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Carry on a fight that you left.")
    ] = None,
) -> None:
    """Fight a policy yourself."""
    from redash_experiments.npcs.game import Game, check_savable, resumed, unused_file

    if resume and (scenario or side or changes or seed is not None):
        raise RedashError("a saved fight has its own scenario, side and seed; leave those out")
    if resume:
        fight, save = resumed(resume), save or resume
        team = int(fight.batch.team[0])  # it is saved only when the player is to choose
    else:
        fight = Fight(scenario or "twins", seed, overrides=overrides(changes))
        team = fight.scenario.team(side or 0)
    if save:
        check_savable(save, fight)
    setting = fight.scenario
    usual = CHAMPION if champions(setting.ruleset.name) else STAND_IN
    if resume and not against:
        # The file may be a stranger's, so it never picks the policy.
        earlier = SavedFight.read(resume).policies.get(setting.team_names[1 - team], usual)
        if plain(earlier) != usual:
            raise RedashError(f"this fight was against {earlier}; name its opponent with --against")
    with asides():
        opponent, adviser = (load_policy(name or usual, setting) for name in (against, hint))

    own, other = setting.team_names[team], setting.team_names[1 - team]
    say(f"{setting.name}: {own} (you) against {other} ({opponent.name}), seed {fight.seed}")
    say("\n".join([*fight.record().draws(), "Type ? for help.\n"]))
    game, status = Game(fight, team, opponent, adviser, save or unused_file()), 0
    try:
        game.play()
    except EOFError:
        pass
    except KeyboardInterrupt:
        status = 130
    if not game.file.exists():
        raise Exit(status)
    if status or game.fight.decision:
        options = ["--against", against] if against else []
        options += ["--hint", hint] if hint else []
        say(f"\nSaved. To carry on: {command('play', '--resume', game.file, *options)}")
        raise Exit(status)
    say({own: "You win.", other: "You lose."}.get(game.fight.winner or "", "Nobody wins."))
    say(f"To see it again: {command('replay', game.file)}")
