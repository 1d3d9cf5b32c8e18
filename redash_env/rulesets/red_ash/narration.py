"""Events as a play-by-play. It reads nothing else, so a saved fight outlives a change of rules."""

from redash_env.engine.ruleset import Data
from redash_env.narration import Narration, title, total, verdict
from redash_env.rulesets.red_ash.events import Reading
from redash_env.rulesets.red_ash.state import METRE, Grip
from redash_env.rulesets.red_ash.timing import round_and_turn

RESULTS = {
    "miss": "{who} misses by {size}.",
    "tie": "A tie, which goes to {who}.",
    "hit": "{who} hits by {size}!",
    "critical": "{who} scores a critical hit, by {size}!",
}
BONUSES = {
    "counter": "{who} gains a counter attack!",
    "opportunity": "{who} gets an opportunity attack!",
    "extra": "{who} gains an extra attack!",
    "follow_up": "{who} may follow the feint up!",
}
READINGS: dict[int, str] = {
    Reading.SAW_ATTACK: "{who} reads the attack and answers with {What}.",
    Reading.SHOWN_FIRST: "{who}, the less skilled, had to show {What} first.",
    Reading.BLIND: "{who} cannot read the attack, and guesses {What}.",
    Reading.FELL_BACK: "{who} can now only {What}.",
}
STATUSES = {
    "prone": "{who} is prone!",
    "exposed": "{who} is exposed until their next turn.",
    "unbalanced": "{who} is unbalanced.",
    "dazed": "{who} is dazed!",
    "stunned": "{who} is stunned!",
    "crippled": "{who} is crippled!",
    "bashed": "{who} has -{amount} to defence until their next turn.",
    "disarmed": "{who} is disarmed!",
    "armour_cut": "{who}'s armour is lowered by {amount}.",
    "standing": "{who} is standing again.",
    "rearmed": "{who} is armed again.",
    "token": "{who} spots a weakness, and gains a +{amount} token.",
    "resisted": "{who} wins the save.",
    "pushed": "{who} is pushed {metres} m.",
    "held": "{who}'s {grip} is seized!",
    "freed": "{who} is free.",
    "pinned": "{who} is pinned!",
    "choked": "{who} is being choked!",
    "shield_dropped": "{who}'s shield is torn away!",
    "swallowed": "{who} is swallowed!",
    "cut_free": "{who} cuts free, and leaves a bleeding hole!",
    "swarming": "{who} swarms over {target}.",
    "flailing": "{who} flails at the swarm.",
    "unhorsed": "{who} is unhorsed!",
    "overreached": "{who} is overstretched until their next turn.",
    "reserve": "{who} keeps {metres} m of movement in reserve.",
    "sidestepped": "{who} steps clear, moving {metres} m.",
    "stopped": "{who} is stopped short.",
    "dying": "{who} bleeds, and has {amount} life points.",
    "stable": "{who} stops bleeding.",
    "suffocating": "{who} is suffocating.",
    "waiting": "{who} waits to act just before {target}.",
    "drawn": "{who} has the other weapon in hand.",
    "took_cover": "{who} dashes {metres} m into cover.",
    "impaled": "{who} runs onto the spear!",
    "wheeling": "{who} cannot turn so sharply, and slows.",
    "shooting": "{who} shoots from {metres} m.",
}
OUTS = {
    "unconscious": "{who} falls unconscious.",
    "collapsed": "{who} collapses from exhaustion.",
    "submitted": "{who} submits.",
    "fled": "{who} flees the field.",
    "dead": "{who} dies.",
    "carried_off": "{who} is carried off.",
}
MOVES = {
    "close_on": "{who} closes on {target}, moving {metres} m.",
    "keep_at_reach": "{who} moves {metres} m to keep {target} at reach.",
    "back_away": "{who} backs {metres} m away from {target}.",
    "step_back": "{who} steps back {metres} m.",
    "guard": "{who} moves {metres} m to guard {target}.",
    "take_cover": "{who} makes for cover, moving {metres} m.",
    "fetch": "{who} moves {metres} m towards the fallen gear.",
    "climb": "{who} climbs {metres} m.",
    "leave_field": "{who} makes for the edge, moving {metres} m.",
    "circle": "{who} circles {target}, moving {metres} m.",
}
GRIPS: dict[int, str] = {grip: grip.name.lower() for grip in Grip}
BY_SUBJECT = {"result": RESULTS, "bonus": BONUSES, "status": STATUSES, "out": OUTS, "moved": MOVES}
# In place of a move's own sentence, when it follows one of these in the same action.
DETOURS = {"close_on": "{who} runs on {metres} m.", "wheeling": "{who} wheels, moving {metres} m."}
HARMS = {"fall": "from the fall", "swarm": "from the swarm", "bleeding": "from bleeding"}
SENTENCES = {
    "response": "{who} is forced to roll {What}.",
    "destroyed": "{who}'s {what} is destroyed!",
    "fatigue": "{who} earns fatigue counter {amount}!",
}
# Left out when the amount is 0.
CLAUSES = {
    "pap": " {who} spends {amount} PAP.",
    "map": " {who} spends {amount} MAP.",
    "reset": " PAP resets to {amount}.",
}


class Narrator:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.terms: list[tuple[int, str]] = []  # of the score being added up
        self.working = ""  # of the damage being worked out
        self.using: dict[str, str] = {}  # each fighter's action
        self.fighters: set[str] = set()
        self.rolled_off: str | None = None
        self.target: str | None = None  # the fighter named, except in a plain duel
        self.aimed = False  # whether the action's own line names it
        self.named: str | None = None  # by the mover, whatever bonus attacks have come since
        self.detour: str | None = None

    def tell(self, event: Data) -> None:
        kind, who, what, amount = event["kind"], event["fighter"], event["what"], event["amount"]
        words = {"who": who, "what": what, "What": title(what), "amount": amount}
        self.fighters.add(who)
        if kind in ("action", "defence"):
            self.using[who] = title(what)
        if kind == "target":
            self.target, self.aimed = who, bool(amount)
        elif kind in BY_SUBJECT:
            sentence = (kind == "moved" and self.detour) or BY_SUBJECT[kind][what]
            figures = {"size": abs(amount), "metres": f"{amount / METRE:.1f}"}
            self.say(sentence.format(**words, **figures, grip=GRIPS.get(amount), target=self.named))
            self.detour = DETOURS.get(what, self.detour)
        elif kind in SENTENCES:
            self.say(SENTENCES[kind].format(**words))
        elif kind == "defence":
            self.say(READINGS[amount].format(**words))
        elif kind in CLAUSES:
            self.lines[-1] += CLAUSES[kind].format(**words) if amount else ""
        elif kind in ("ability", "term", "score", "save"):
            self.add_up(kind, who, what, amount)
        elif kind in ("joins", "initiative", "roll_off", "turn", "next_turn", "action", "end"):
            self.keep_time(kind, who, what, amount)
        else:
            self.work_out_damage(kind, who, what, amount)

    def say(self, sentence: str) -> None:
        self.lines.append(f"  {sentence}")

    def keep_time(self, kind: str, who: str, what: str, amount: int) -> None:
        round_, turn = round_and_turn(amount)
        if kind == "joins":  # between two rounds, and so in nobody's turn
            self.lines += ["", f"{who} joins the fight."]
        elif kind == "initiative":
            self.lines.append(f"{who} starts on turn {amount}.")
        elif kind == "roll_off":
            self.rolled_off = who
        elif kind == "turn":
            how = ", who wins the roll-off for a shared turn" if self.rolled_off == who else ""
            self.lines += ["", f"Round {round_}, turn {turn}: {who}{how}"]
            self.rolled_off = None
        elif kind == "next_turn":
            self.say(f"{who} goes next on turn {turn} of round {round_}.")
        elif kind == "action":
            passing = "lets it go" if amount else "passes"
            whom = f" on {self.target}" if self.aimed else ""
            if not amount:  # a bonus attack only interrupts a move
                self.detour, self.named = None, self.target
            self.say(f"{who} {passing}." if what == "pass" else f"{who} uses {title(what)}{whom}.")
        else:
            self.lines += ["", verdict(what, self.fighters, amount)]

    def add_up(self, kind: str, who: str, what: str, amount: int) -> None:
        if kind in ("score", "save"):
            verb = "scores" if kind == "score" else "saves with"
            self.say(f"{who} {verb} {amount} ({total(self.terms)}).")
            self.terms = []
        elif amount:
            action = self.using.get(who, "")
            names = {"action": action, "versus": f"{action} against this type"}
            names["run_up"] = "run-up"
            self.terms.append((amount, title(what) if kind == "ability" else names.get(what, what)))

    def work_out_damage(self, kind: str, who: str, what: str, amount: int) -> None:
        if kind in ("base_damage", "harm"):
            self.working = f"{amount} {HARMS.get(what, what)}"
        elif kind == "percent" and amount != 100:
            self.working = f"({self.working})" if " - " in self.working else self.working
            self.working += f" x {amount}%" + ("" if what == "hit" else f" for a {what}")
        elif kind in ("reduction", "spared") and amount:
            self.working += f" - {amount} {kind}"
        elif kind == "item_damage" and amount:
            self.say(f"{who}'s {what} takes {amount} damage.")
            self.working += f" - {amount} to the {what}"
        elif kind == "vulnerable" and amount:
            self.working += f" + {amount} vulnerability"
        elif kind == "damage":
            self.say(f"{who} takes {amount} damage ({self.working})")
        elif kind == "life":
            self.lines[-1] += f" and has {amount} life points."


narrate = Narration(Narrator)
