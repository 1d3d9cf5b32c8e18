"""What the very large and the very small can do: Swallow and Swarm."""

from redash_env.engine.jit import extra
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.damage import harm, strike
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Event, Harm, Status, Term, report, report_status
from redash_env.rulesets.red_ash.fatigue import suffocate
from redash_env.rulesets.red_ash.field import knock_prone
from redash_env.rulesets.red_ash.grapple import let_go, release
from redash_env.rulesets.red_ash.scores import aptitude, d20, save, term
from redash_env.rulesets.red_ash.sheet import Ability, DamageType
from redash_env.rulesets.red_ash.state import Combatant, Fight


@extra()
def swallow(fight: Fight, swallower: Combatant, victim: Combatant) -> None:
    release(fight, victim)
    let_go(fight, victim.who, NONE)
    now = victim.now
    now.inside, now.since, now.swarming, now.reserve = swallower.who, fight.state.round, NONE, 0
    now.mounted, swallower.now.bit = False, NONE
    report_status(fight, victim.who, Status.SWALLOWED, 0)


@extra()
def digest(fight: Fight, victim: Combatant) -> None:
    """At the start of a swallowed fighter's turn, from the round after it went in."""
    if fight.state.round > victim.now.since:
        harm(fight, victim, Harm.ACID, fight.rules.acid_damage, victim.sheet.natural_armour)
        suffocate(fight, victim)


@extra()
def after_hit(fight: Fight, attacker: Combatant, victim: Combatant, drew_blood: bool) -> None:
    if kit_of(attacker).bite:
        attacker.now.bit = victim.who
    if drew_blood and attacker.now.inside == victim.who:
        attacker.now.inside, attacker.now.since, victim.now.bleeding = NONE, 0, True
        report_status(fight, attacker.who, Status.CUT_FREE, 0)


@extra(0)
def swarm_on(fight: Fight, host: int) -> int:
    """How many are swarming a fighter."""
    members = 0
    for who in range(len(fight.fighters)):
        members += fight.fighters[who].swarming == host and not fight.fighters[who].out
    return members


@extra()
def enter_swarm(fight: Fight, member: Combatant, host: Combatant) -> None:
    member.now.swarming = host.who
    report_status(fight, member.who, Status.SWARMING, 0)
    sting(fight, member)


@extra()
def sting(fight: Fight, member: Combatant) -> None:
    """A member's automatic damage, once a round: on entering, and then as its turns start."""
    host = combatant(fight, member.now.swarming)
    if member.now.stung_in < fight.state.round and not host.now.out:
        member.now.stung_in = fight.state.round
        damage = member.sheet.abilities[Ability.STRENGTH] // 4 + swarm_on(fight, host.who)
        harm(fight, host, Harm.SWARM, damage, host.sheet.natural_armour)


@extra(False)
def picks_out(fight: Fight, fighter: Combatant, member: Combatant) -> bool:
    """Focus and Melee against the swarm's group defence."""
    aim = save(fight, fighter, Ability.FOCUS, fighter.sheet.skills.melee)
    crowd = fight.rules.swarm_bonus * swarm_on(fight, member.now.swarming)
    weaving = d20(fight, member) + aptitude(fight, member, Ability.AGILITY, 0)
    weaving += term(fight, member, Term.SWARM, crowd)
    if aim >= report(fight, Event.SAVE, member.who, weaving):
        return True
    report_status(fight, fighter.who, Status.FLAILING, 0)
    return False


@extra(False, hot=True)
def flails(fight: Fight, attacker: Combatant, defender: Combatant) -> bool:
    """Whether an attack is wasted, for failing to pick its target out of a swarm."""
    return defender.now.swarming != NONE and not picks_out(fight, attacker, defender)


@extra()
def drop_and_roll(fight: Fight, host: Combatant) -> None:
    """One group defence, by the first member listed. A win crushes a fifth of them, rounded up."""
    to_crush, contested = (swarm_on(fight, host.who) + 4) // 5, False
    for who in range(len(fight.fighters)):
        member = combatant(fight, who)
        if member.now.swarming != host.who or member.now.out or not to_crush:
            continue
        if not contested and not picks_out(fight, host, member):
            break
        contested, to_crush = True, to_crush - 1
        strike(fight, host, member, DamageType.BLUDGEONING, kit_of(host).blunt)
    if not host.now.prone:
        knock_prone(fight, host)
