"""What happens unbidden: as a turn starts, after each action, and as each round ends."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.damage import harm
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Event, Harm, Status, report, report_status
from redash_env.rulesets.red_ash.fatigue import collapse_if_spent, put_out, suffocate
from redash_env.rulesets.red_ash.field import SLACK, full_move, gap, place_of, put_at, survey
from redash_env.rulesets.red_ash.grapple import release
from redash_env.rulesets.red_ash.monsters import digest, sting
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import METRE, Combatant, Fight, Out
from redash_env.rulesets.red_ash.timing import on_wheel, roll_initiative, tick_of


@extra(hot=True)
def start_of_turn(fight: Fight, mover: Combatant) -> None:
    now = mover.now
    now.unaware = False
    now.lunged = now.dived = now.reserve = 0
    if now.bleeding:
        harm(fight, mover, Harm.BLEEDING, fight.rules.cut_out_bleeding, 0)
    if now.inside != NONE and not now.out:
        digest(fight, mover)
    if now.choked:
        suffocate(fight, mover)
    if now.swarming != NONE and not now.out:
        sting(fight, mover)


@extra()
def after_action(fight: Fight) -> None:
    """Bring down those who cannot stay up, then loose whatever ties that has broken."""
    for who in range(len(fight.fighters)):
        fighter = combatant(fight, who)
        now = fighter.now
        collapse_if_spent(fight, fighter)
        if now.mounted and now.prone:
            now.mounted = False
            report_status(fight, who, Status.UNHORSED, 0)
        if now.z > 0 and now.inside == now.swarming == NONE:
            fall_unless_flying(fight, fighter)
    for who in range(len(fight.fighters)):
        now = fight.fighters[who]
        if now.held_by & now.inside & now.swarming & now.waiting_for != NONE:  # any is set
            mind_ties(fight, combatant(fight, who))


@extra()
def fall_unless_flying(fight: Fight, flyer: Combatant) -> None:
    now = flyer.now
    if now.out == Out.FLED or now.out == Out.NOT_YET_HERE:
        return
    if now.out or now.prone or full_move(fight, flyer, True) == 0:
        metres, now.z, now.heading = now.z // METRE, 0, 0
        survey(fight, now)
        if metres and now.out != Out.SUBMITTED:
            harm(fight, flyer, Harm.FALL, metres, 0)


@extra()
def mind_ties(fight: Fight, fighter: Combatant) -> None:
    now = fighter.now
    if now.held_by != NONE:
        holder = combatant(fight, now.held_by)
        apart = gap(now, holder.now) > max(kit_of(holder).strike, holder.sheet.reach) + SLACK
        if now.out or holder.now.out or holder.now.prone or apart:
            release(fight, fighter)
    host = max(now.inside, now.swarming)
    if host != NONE:
        carrier = at(fight.fighters, host)
        put_at(fight, now, place_of(carrier))
        if now.inside != NONE and carrier.out == Out.FLED and now.out != Out.DEAD:
            put_out(fight, fighter, Out.CARRIED_OFF)
        if carrier.out or (now.swarming != NONE and (now.out or carrier.inside != NONE)):
            if now.inside != NONE and not now.out:
                report_status(fight, fighter.who, Status.FREED, 0)
            now.inside = now.swarming = NONE
            now.since = now.since if now.out else 0
            fall_unless_flying(fight, fighter)
    if now.waiting_for != NONE and (now.out or at(fight.fighters, now.waiting_for).out):
        # The Hold lapses into the round's wait that ending its turn had set.
        mover = at(fight.fighters, fight.state.mover)
        if tick_of(now) < tick_of(mover):
            now.next_round, now.next_turn = mover.next_round, mover.next_turn
        now.waiting_for = NONE


@extra(hot=True)
def pass_time(fight: Fight) -> None:
    """End rounds until someone has a turn left in the current one."""
    state = fight.state
    while state.round < fight.rules.max_rounds and not round_goes_on(fight):
        for who in range(len(fight.fighters)):
            if fight.fighters[who].out == Out.UNCONSCIOUS:
                bleed(fight, combatant(fight, who))
        state.round += 1
        for who in range(len(fight.fighters)):
            if (
                fight.fighters[who].out == Out.NOT_YET_HERE
                and fight.sheets[who].joins <= state.round
            ):
                fight.fighters[who].out = Out.NO
                report(fight, Event.JOINS, who, state.round)
                roll_initiative(fight, who)


@rule
def round_goes_on(fight: Fight) -> bool:
    for who in range(len(fight.fighters)):
        if on_wheel(fight.fighters[who]) and fight.fighters[who].next_round <= fight.state.round:
            return True
    return False


@extra()
def bleed(fight: Fight, fallen: Combatant) -> None:
    """From the round after it fell: a life point lost, and a Health/20 percent chance to stop."""
    now, health = fallen.now, fallen.sheet.abilities[Ability.HEALTH]
    rounds_down = fight.state.round - now.since
    if now.stable or rounds_down < 1:
        return
    now.life_points -= 1
    report_status(fight, fallen.who, Status.DYING, now.life_points)
    if roll(fight, 100) <= health // 20:
        now.stable = True
        report_status(fight, fallen.who, Status.STABLE, 0)
    elif 100 * rounds_down >= health * fight.rules.death_rounds:
        put_out(fight, fallen, Out.DEAD)
