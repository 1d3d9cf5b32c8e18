"""Seeded scenarios over everything that a game master may write, and uniform play through them."""

import json
from itertools import count
from random import Random

import numpy as np
from playing import any_legal

from redash_env import Fight, RedashError, load_scenario, positions
from redash_env.action_rows import standard_actions
from redash_env.batch import Batch
from redash_env.engine.records import NONE, Meaning, fields_of, written_keys
from redash_env.rulesets.red_ash import entries
from redash_env.rulesets.red_ash.action_table import check_actions
from redash_env.rulesets.red_ash.actions import columns_for
from redash_env.rulesets.red_ash.catalogue import gear
from redash_env.rulesets.red_ash.house_rules import HouseRules

ACTIONS = check_actions(standard_actions("red-ash"))
GEAR = {
    "weapon": entries.WeaponEntry,
    "shield": entries.ShieldEntry,
    "armour": entries.ArmourEntry,
    "mount": entries.MountEntry,
    "power": entries.PowerEntry,
}
MOST_STEPS = 200_000


class Author(Random):
    """Reads each key's limits from its own declaration, so a new key is covered at once."""

    def __init__(self, seed):
        super().__init__(seed)
        self.wildness = self.choice([0, 0, 0.05, 0.5])  # how often a number is at a limit
        self.plain = self.chance(0.2)  # two fighters, with none of the extra rules

    def chance(self, share):
        return self.random() < share

    def amount(self, meaning, usual):
        decimal = meaning.high == 0
        limits = meaning.accepts.replace(",", "").split(" to ") if decimal else None
        low, high = map(float, limits) if limits else (meaning.low, meaning.high)
        if self.chance(self.wildness):
            return self.choice([low, high])
        usual = usual if usual is not None and usual < 1000 else 10
        return min(max(usual + self.randint(-4, 6), low), high)

    def value(self, model, key):
        meaning, usual = fields_of(model)[key], model().model_dump()[key]
        if not isinstance(meaning, Meaning):
            return self.entry(meaning)
        if isinstance(usual, bool):
            return not usual
        if isinstance(usual, str):
            return self.choice(meaning.accepts.split(", "))
        if isinstance(usual, list):
            return [self.amount(meaning, each) for each in usual]
        if isinstance(usual, dict):
            keys = self.sample([each for each in usual if each != "none"], 2)
            return {each: self.amount(meaning, usual[each]) for each in keys}
        return self.amount(meaning, usual)

    def entry(self, model, share=0.25, without=()):
        kinds = fields_of(model)
        keys = [key for key in written_keys(model) if key not in without]
        keys = [key for key in keys if isinstance(kinds[key], Meaning) or key == "skills"]
        return {key: self.value(model, key) for key in keys if self.chance(share)}

    def item(self, kind):
        if self.chance(0.5):
            return self.choice(list(gear()[kind]))
        item = self.entry(GEAR[kind], without=["launcher", "bite", "range"] * self.plain)
        if kind == "weapon":
            item["damage"] = {"piercing": 5} | item.get("damage", {}) | {"slashing": 1}
            item["launcher"] = bool(item.get("launcher") and item.get("range"))
        if kind == "power":
            item["root"] = self.choice(["ritual", "arcana", "psyche"])
        return item

    def allowed(self):
        return self.sample([*ACTIONS, "attacks", "defences", "moves"], self.randint(0, 25))

    def fighter(self, field):
        extras = ["unaware", "ego"] * self.plain
        fighter = self.entry(entries.FighterEntry, 0.15, ["count", "joins", "size", *extras])
        shares = {"weapon": 0.85, "shield": 0.4, "armour": 0.4}
        if not self.plain:
            shares |= {"spare": 0.3, "mount": 0.15, "power": 0.25}
            fighter["size"] = self.choice([0] * 8 + [-3, -2, -1, 1, 2, 3, -9, 9])
            if self.chance(0.15):
                fighter["joins"] = self.choice([2, 2, 3, 10_000])
            if self.chance(0.2):
                fighter["species"] = self.choice(list(gear()["species"]))
        for slot, share in shares.items():
            if self.chance(share):
                fighter[slot] = self.item("weapon" if slot == "spare" else slot)
        if fighter.get("size", 0) > 1 and self.chance(0.7):
            fighter["weapon"] = {"damage": {"piercing": 4}, "natural": True, "bite": True}
        if self.chance(0.15):
            fighter["allowed"] = self.allowed()
        if field and self.chance(0.8):
            fighter["at"] = self.spot(field)
            if fighter.get("air_speed"):
                fighter["at"].append(self.choice([0, 0.1, 1]) * field["ceiling"])
        return fighter

    def spot(self, field):
        """Mostly in a crowd, which is sometimes in a corner."""
        sides = field["width"], field["depth"]
        if self.chance(0.2):
            return [self.choice([0, 0.5, 1]) * side for side in sides]
        return [min(side / 2 + self.uniform(-1, 5), side) for side in sides]

    def action(self):
        like = self.choice(list(ACTIONS))
        return {"like": like} | self.entry(columns_for(ACTIONS[like].kind), 0.12, ["kind"])

    def scenario(self):
        field = None
        if not self.plain and self.chance(0.8):
            sides = [2, 5, 12, 12, 40, 1000]
            field = {key: self.choice(sides) for key in ("width", "depth", "ceiling")}
            field["cover"] = [self.spot(field) for _ in range(self.choice([0, 1, 3, 32]))]
        size = 2 if self.plain else self.choice([2, 2, 3, 3, 4, 5, 7, self.randint(8, 31), 32])
        cuts = sorted(self.sample(range(1, size), min(size - 1, self.randint(1, 5))))
        fighters = {}
        for n, copies in enumerate(np.diff([0, *cuts, size]).tolist()):
            team = "AB"[n] if n < 2 else self.choice("AB")
            fighters[f"F{n}"] = self.fighter(field) | {"team": team, "count": copies}
        if size < 5 and self.chance(0.04):  # rarely, as every version has to be worked out
            fighters["F0"]["weapon"] = {"one_of": [self.item("weapon") for _ in range(3)]}
            fighters["F1"]["abilities"] = {"agility": {"between": [90, 110]}}
        rules = self.entry(HouseRules, 0.1)
        rules["max_rounds"] = self.randint(1, 12 if size < 8 else 3)
        rules["allow_submit"] = self.chance(0.15)
        actions = {f"own{n}": self.action() for n in range(self.choice([0, 0, 1, 3]))}
        allowed = self.allowed() if self.chance(0.15) else None
        sections = {"fighters": fighters, "field": field, "rules": rules, "actions": actions}
        return sections | {"allowed": allowed}


def random_scenario(seed):
    """Invented actions may contradict themselves or be too many; nothing else may be refused."""
    data = Author(seed).scenario()
    try:
        return load_scenario(data)
    except RedashError as refusal:
        if "actions" not in str(refusal):
            raise
        return load_scenario(data | {"actions": {}})


def assert_survives_writing(batch, row):
    state = json.loads(json.dumps(positions.write(batch, row)))
    restored = Fight.from_state(state)

    assert restored.to_state() == state
    assert restored.legal_actions() == batch.legal_actions(row)
    if restored.decision and restored.feature_names == batch.scenario.layout.names:
        assert restored.observe().tolist() == batch.observations[row].tolist()


def situations(batch, rows):
    """A number for each kind of position, so that the rare kinds can be picked out."""
    states, kinds = batch.states[rows], batch.slots["kind"][rows] + 1
    flags = [states[key] != NONE for key in ("provoking", "attack", "defence")]
    flags += [states[key] > 0 for key in ("charged", "momentum", "held", "bonus")]
    flags.append(batch.fighters["out"][rows, states["mover"]] > 0)
    return kinds << 8 | np.packbits(flags, axis=0)[0]


def play_through(seed, effort, writing):
    """Play a batch of one scenario to the end, and give its size. Big scenarios get few fights.

    `writing` is the chance that each kind of position is written and read back, once.
    """
    scenario, generator = random_scenario(seed), np.random.default_rng(seed)
    layout, rounds = scenario.layout, scenario.data["rules"]["max_rounds"]
    batch = Batch(scenario, max(2, effort // (len(scenario.teams) ** 2 * (rounds + 1))))
    batch.seed(seed, batch.rows)
    batch.start()
    rows, met = batch.rows, set()
    for step in range(MOST_STEPS):
        seen = batch.observations[rows]
        within = (seen.min(axis=0) >= layout.low) & (seen.max(axis=0) <= layout.high)
        assert within.all(), f"{layout.names[within.argmin()]} is out of bounds"
        if writing and step % 3 == 0:
            kinds, firsts = np.unique(situations(batch, rows[:256]), return_index=True)
            for kind, row in zip(kinds.tolist(), rows[firsts], strict=True):
                if kind not in met and generator.random() < writing:
                    assert_survives_writing(batch, row)
                met.add(kind)
        rows = rows[~batch.over[rows]]
        if not len(rows):
            assert batch.masks.any(axis=1).all()
            return len(batch.rows)
        masks = batch.masks[rows]
        assert np.count_nonzero(masks, axis=1).min() > 1, "a decision offers no choice"
        batch.advance(rows, any_legal(masks, generator))
        assert not batch.illegal.any()
    raise AssertionError("a fight never ends")


def play_at_least(fights, first_seed, effort, writing):
    played = 0
    for seed in count(first_seed):
        try:
            played += play_through(seed, effort, writing)
        except Exception as fault:
            fault.add_note(f"in random_scenario({seed})")
            raise
        if played >= fights:
            return f"{played:,} sound fights over {seed + 1 - first_seed:,} scenarios"
