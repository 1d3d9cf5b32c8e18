"""A fight in the terminal: the player takes one team, and a policy the other."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from rich.columns import Columns
from rich.text import Text

from redash_env import Fight, RedashError
from redash_env.documents import plain
from redash_env.envs.rendering import asking, heading
from redash_env.errors import unknown
from redash_env.policies.base import Planner, Policy
from redash_env.saved_fights import SavedFight
from redash_experiments.cli.output import asides, console, say
from redash_experiments.npcs.board import LETTERS, Board

HELP = """Type a choice's number or name, or the start of its name. Or:
  hint         what {adviser} would do
  back         take back a choice that nothing has come of yet, such as a target
  look         the board and the choices again
  save [FILE]  the fight is saved at every choice; this names the file
  quit         stop for now, as Ctrl-C and Ctrl-D do"""
COMMANDS = ("hint", "back", "look", "save", "quit", "help")
HINTS, LEAST_HINT = 3, 0.05


class Choice(NamedTuple):
    action: str
    name: str  # for a target, the fighter's
    letter: str
    note: str


def unused_file() -> Path:
    paths = (Path("fights", f"fight-{number}.json") for number in count(1))
    return next(path for path in paths if not path.exists())


def check_savable(path: Path, fight: Fight) -> None:
    """A file may be replaced only by a later moment of the fight that it holds."""
    if path.exists():
        saved = SavedFight.read(path)
        if saved.events != fight.events[: len(saved.events)] or saved.seed != fight.seed:
            raise RedashError(f"{path} holds another fight; choose another name")


def resumed(path: Path) -> Fight:
    saved = SavedFight.read(path)
    fight = Fight(saved.scenario, saved.seed, number=saved.number)
    try:
        for choice in saved.choices:
            # Draw as the opponent did, so that it carries on with new random numbers.
            fight.choose(lambda view: view.legal[-1])
            fight.step(choice)
    except RedashError:
        pass
    if fight.events != saved.events:
        raise RedashError(f"the rules no longer give the fight in {path}; `replay` still tells it")
    if not fight.decision:
        raise RedashError(f"the fight in {path} is over; `replay` tells it")
    return fight


class Game:
    def __init__(
        self, fight: Fight, team: int, opponent: Policy, adviser: Policy, file: Path
    ) -> None:
        self.fight, self.team, self.file = fight, team, file
        self.opponent, self.adviser, self.screen = opponent, adviser, console()
        self.players = {
            name: "you" if place == team else opponent.name
            for place, name in enumerate(fight.scenario.team_names)
        }
        self._earlier: list[Fight] = []  # what `back` may return to
        self._told = 0

    def play(self) -> None:
        """Until the fight ends or the player quits."""
        while decision := self.fight.decision:
            if decision.team != self.fight.scenario.team_names[self.team]:
                with asides():
                    self.fight.step(self.fight.choose(self.opponent))
                self._earlier.clear()
                continue
            self.keep()
            self.tell()
            if (action := self.ask()) is None:
                return
            self._earlier.append(before := self.fight.clone())
            self.fight.step(action)
            if self.fight.events != before.events:
                self._earlier.clear()
        self.keep()
        self.tell()

    def keep(self) -> None:
        """Called before each question, so that nothing is lost however the process ends."""
        self.fight.save(self.file, self.players)

    def tell(self) -> None:
        story = self.fight.narrate().splitlines()
        if news := story[self._told :]:
            say("\n".join(news))
        self._told = len(story)

    def show(self) -> list[Choice]:
        batch, scenario = self.fight.batch, self.fight.scenario
        board, who = Board(batch, self.team), int(batch.deciders[0])
        targets, choices = self.fight.targets(), []
        for action in self.fight.legal_actions():
            if action in targets:
                other = scenario.fighter_names.index(targets[action])
                note = board.distance(who, other)
                choices.append(Choice(action, targets[action], LETTERS[other], note))
            else:
                price = scenario.ruleset.price(
                    batch.scene(0), who, scenario.action_names.index(action)
                )
                choices.append(Choice(action, action.replace("_", " "), "", price))
        say()
        self.screen.rule(Text(heading(batch)), align="left", characters="-")
        for line in board.lines():
            self.screen.print(line)
        self.screen.print(Text(f"\n{asking(batch)} chooses:", "bold"))
        names = [f"{choice.letter} {choice.name}".strip() for choice in choices]
        entries = (
            Text.assemble(f"{number:2} {name:{max(map(len, names))}} ", (choice.note, "dim"))
            for number, (name, choice) in enumerate(zip(names, choices, strict=True), 1)
        )
        self.screen.print(Columns(entries, padding=(0, 2), column_first=True))
        return choices

    def ask(self) -> str | None:
        choices = self.show()
        while True:
            typed = input("> ").strip()
            word, _, rest = typed.partition(" ")
            command = {"?": "help", "": "help", "q": "quit", "exit": "quit"}.get(word, word.lower())
            try:
                if action := exactly(typed, choices):
                    return self.meant(action, typed)
                if command == "quit":
                    return None
                if command == "hint":
                    say(self.hint(choices))
                elif command == "back":
                    if not self._earlier:
                        raise RedashError("there is nothing that can still be taken back")
                    self.fight = self._earlier.pop()
                    self.keep()
                    choices = self.show()
                elif command == "look":
                    self.show()
                elif command == "save":
                    path = Path(rest.strip()).expanduser() if rest else self.file
                    check_savable(path, self.fight)
                    self.fight.save(path, self.players)
                    self.file = path
                    say(f"The fight is kept in {path}.")
                elif command == "help":
                    say(HELP.format(adviser=self.adviser.name))
                else:
                    return self.meant(self.guess(typed, choices), typed)
            except RedashError as error:
                say(str(error))

    def meant(self, action: str, typed: str) -> str:
        """The numbers change from menu to menu, and a slip must not give the fight up."""
        if action not in self.fight.scenario.tables.groups["any"] and plain(typed) != action:
            raise RedashError(f"to {action.replace('_', ' ')}, type it in full")
        return action

    def guess(self, typed: str, choices: list[Choice]) -> str:
        """The one choice that starts so. A typo is never played."""
        if typed.lstrip("-").isdigit():
            raise RedashError(f"the choices are numbered 1 to {len(choices)}")
        starts = [each for each in choices if plain(each.name).startswith(plain(typed))]
        if plain(typed) in self.fight.action_names:
            raise RedashError(f"{typed} is not allowed now")
        if len(starts) > 1:
            raise RedashError(f"which one: {', '.join(each.name for each in starts)}?")
        if not starts:
            names = [*(each.name for each in choices), *COMMANDS]
            raise RedashError(unknown("choice", typed[:60], names))
        return starts[0].action

    def hint(self, choices: list[Choice]) -> str:
        fight, names = self.fight, {choice.action: choice.name for choice in choices}
        with asides():
            if isinstance(self.adviser, Planner):
                chances = {fight.clone().choose(self.adviser): 1.0}
            else:
                row = self.adviser.probabilities(fight.observe(), fight.action_mask())
                chances = dict(zip(fight.action_names, row / row.sum(), strict=True))
        best = sorted(chances, key=lambda action: -chances[action])[:HINTS]
        likely = [best[0], *(action for action in best[1:] if chances[action] >= LEAST_HINT)]
        advice = ", ".join(f"{names[action]} ({chances[action]:.0%})" for action in likely)
        return f"{self.adviser.name} would choose: {advice}"


def exactly(typed: str, choices: list[Choice]) -> str | None:
    # Past Z the letters start again in lower case, so a letter in its own case comes first.
    found = [choice for choice in choices if typed == choice.letter]
    for number, choice in enumerate(choices, 1):
        if plain(typed) in map(plain, (number, *choice[:3])):
            found.append(choice)
    return found[0].action if typed and found else None
