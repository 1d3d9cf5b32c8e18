"""`redash play`."""

import shlex
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from redash_env import Fight, RedashError, load_policy
from redash_env.policies.champion import CHAMPION, champions
from redash_experiments.cli.options import Changes, overrides
from redash_experiments.cli.output import asides, say

STAND_IN = "tactician"  # for a ruleset that has no champion


def play(
    scenario: Annotated[
        str | None, Argument(metavar="SCENARIO", help="A shipped name or a YAML path; or twins.")
    ] = None,
    against: Annotated[
        str | None,
        Option(metavar="POLICY", help="By default champion or, if none ships, tactician."),
    ] = None,
    side: Annotated[
        str | None, Option(metavar="TEAM", help="Your team; by default the first.")
    ] = None,
    hint: Annotated[
        str | None, Option(metavar="POLICY", help="Whom `hint` asks; defaults as for --against.")
    ] = None,
    seed: Annotated[int | None, Option(help="By default a fresh one, which is printed.")] = None,
    changes: Changes = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the fight here as it goes.")
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Carry on a fight that you left.")
    ] = None,
) -> None:
    """Fight a policy yourself."""
    from redash_experiments.npcs.game import Game, check_savable, resumed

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
    with asides():
        opponent, adviser = (load_policy(name or usual, setting) for name in (against, hint))

    own, other = setting.team_names[team], setting.team_names[1 - team]
    say(f"{setting.name}: {own} (you) against {other} ({opponent.name}), seed {fight.seed}")
    say("\n".join([*fight.record().draws(), "Type ? for help.\n"]))
    game, status, finished = Game(fight, team, opponent, adviser, save), 0, False
    # A closed window or a kill saves the fight, as Ctrl-C does.
    ends = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    before = {each: signal.signal(each, signal.default_int_handler) for each in ends}
    try:
        finished = game.play()
    except EOFError:
        pass
    except KeyboardInterrupt:
        status = 130
    finally:  # also when a user's policy fails
        if not finished and game.kept:
            command = ["redash", "play", "--resume", str(game.save())]
            command += ["--against", against] if against else []
            command += ["--hint", hint] if hint else []
            with suppress(OSError):  # the terminal may be gone
                say(f"\nSaved. To carry on: {shlex.join(command)}")
        for each, handler in before.items():
            signal.signal(each, handler)
    if not finished:
        raise Exit(status)
    say({own: "You win.", other: "You lose."}.get(game.fight.winner or "", "Nobody wins."))
    with suppress(EOFError, KeyboardInterrupt):
        while not game.file and sys.stdin.isatty():
            if not (name := input("File to save it in, or Enter for none: ").strip()):
                break
            try:
                game.save(name)
            except RedashError as error:
                say(str(error))
    if game.file:
        say(f"To see it again: {shlex.join(['redash', 'replay', str(game.file)])}")
