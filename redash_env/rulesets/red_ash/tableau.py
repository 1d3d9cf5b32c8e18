"""What a picture of a Red Ash fight shows."""

from redash_env.engine.ruleset import Figure, Tableau
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.describe import STATUSES
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import COVER_RADIUS, size_of
from redash_env.rulesets.red_ash.house_rules import MOST_FATIGUE
from redash_env.rulesets.red_ash.state import METRE, TURNS, Fight, Out
from redash_env.rulesets.red_ash.timing import on_wheel

TIES = {"held_by": "held", "inside": "swallowed", "swarming": "swarming", "waiting_for": "holding"}
ELSEWHERE = (Out.FLED, Out.CARRIED_OFF, Out.NOT_YET_HERE)


def depict(fight: Fight) -> Tableau:
    state, rules = fight.state, fight.rules
    return Tableau(
        field=(rules.bounds[0] / METRE, rules.bounds[1] / METRE) if rules.bounds[0] else None,
        cover=[
            (x / METRE, y / METRE, COVER_RADIUS / METRE)
            for x, y in rules.cover[: rules.cover_count]
        ],
        wheel=range(TURNS, 0, -1),
        mover=state.mover,
        exchange=(state.attacker, state.defender),
        figures=[figure_of(fight, who) for who in range(len(fight.fighters))],
        gauge="fatigue",
    )


def figure_of(fight: Fight, who: int) -> Figure:
    fighter = combatant(fight, who)
    now = fighter.now
    notes = [name for name in STATUSES if getattr(now, name)]
    notes += [word for tie, word in TIES.items() if getattr(now, tie) >= 0]
    if now.out:
        notes = ["stable" if now.stable else Out(now.out).name.lower().replace("_", " ")]
    return Figure(
        place=None if now.out in ELSEWHERE else (now.x / METRE, now.y / METRE, now.z / METRE),
        radius=0.45 * 1.6 ** size_of(fight, fighter),
        reach=kit_of(fighter).strike / METRE,
        life=(max(0, now.life_points), fighter.sheet.max_life_points),
        gauge=(now.fatigue, MOST_FATIGUE),
        turn=now.next_turn if on_wheel(now) else None,
        active=not now.out,
        notes=notes,
    )
