"""What extra successes do in a fight: an attack's effects, and Agility's footwork."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters.fight import Fight
from encounters.vaesen.attacks import load_hit
from encounters.vaesen.models import Attack, Combatant
from encounters.vaesen.moves import check_free, in_fight, put_in, swap_cards
from rules.refusal import Refusal
from rules.turns import stamp
from rules.vaesen import combat
from rules.vaesen.conditions import Kind
from rules.words import _
from sheets import cast
from sheets.vaesen import harm
from sheets.vaesen.models import ItemKind, Role, Roll, Sheet
from sheets.vaesen.spending import spend, tell
from sheets.vaesen.throwing import load_roll, rolls_on


def buy(actor: Actor, attack_id: int, effect: str, zone: str = "") -> Entry:
    with record(actor, "spent") as change:
        attack, (roll, *_rest) = load_hit(change, attack_id)
        if effect not in combat.effects(roll.test_key, attack.bought):
            raise Refusal(_("This roll’s extra successes cannot buy that."))
        spend(change, roll)
        attack.bought = [*attack.bought, effect]
        if effect == combat.DAMAGE:
            change.say(_("{who} added damage", who=roll.who))
        else:
            tell(change, roll, carry_out(change, attack, effect, zone))
    return change.entry


def carry_out(change: Change, attack: Attack, effect: str, zone: str) -> str:
    whom = attack.target.known_as
    if effect == combat.SWAP:
        return swap(change, attack.sheet, attack.target)
    if effect == combat.DRIVE:
        return drive(change, attack.target, zone)
    if effect == combat.DISARM:
        return disarm(change, attack.target)
    if effect == combat.GRAPPLE:
        attack.target.held_by = attack.sheet
        return _("{whom} is grappled", whom=whom)
    return _("The harm to {whom} is mental", whom=whom)


def both_fighting(change: Change, sheet: Sheet, enemy: Sheet) -> tuple[Fight[Combatant], Combatant, Combatant]:
    fight, (one, other) = in_fight(change, sheet, enemy)
    if not (fight and one and other) or one == other:
        raise Refusal(_("That needs both of them in a fight that is under way."))
    return fight, one, other


def swap(change: Change, sheet: Sheet, enemy: Sheet) -> str:
    swap_cards(*both_fighting(change, sheet, enemy))
    return _("{who} and {whom} swap initiative", who=sheet.known_as, whom=enemy.known_as)


def drive(change: Change, target: Sheet, zone: str) -> str:
    """To a neighbouring zone, or with none named to another spot in this one."""
    fight, (combatant,) = in_fight(change, target)
    if not (zone and fight and combatant):
        return _("{whom} is driven back", whom=target.known_as)
    step_to(fight, combatant, zone)
    return _("{whom} is driven to {zone}", whom=target.known_as, zone=zone)


def neighbours(combatant: Combatant) -> list[str]:
    zones = combatant.encounter.zone_names
    here = zones.index(combatant.zone_name) if zones else 0
    return [zone for index, zone in enumerate(zones) if abs(index - here) == 1]


def step_to(fight: Fight[Combatant], combatant: Combatant, zone: str) -> None:
    if zone not in neighbours(combatant):
        raise Refusal(_("That zone is not next to theirs."))
    put_in(fight, combatant, zone)


def disarm(change: Change, target: Sheet) -> str:
    """Their deadliest weapon, or with none their first piece of gear."""
    gear = [item for item in target.items_of(ItemKind.GEAR) if not item.dropped]
    item = max(target.weapons(), key=lambda weapon: weapon.damage, default=next(iter(gear), None))
    if item:
        change.track(item).dropped = True
    return _(
        "{whom} drops {thing}",
        whom=target.known_as,
        thing=item.name if item and not target.npc else _("what they held"),
    )


def has_footwork(roll: Roll) -> bool:
    roles = (Role.PLAIN, Role.FLEES, Role.FLED, Role.DEFENCE)
    latest = roll.role == Role.DEFENCE or (roll.sheet and roll.sheet.latest_roll == roll.pk)
    return bool(roll.extras and latest) and roll.test_key in combat.EVADING and roll.role in roles


def footwork(actor: Actor, roll_id: int, effect: str, enemy_id: int, zone: str = "") -> Entry:
    with record(actor, "spent", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        if not (roll.sheet and has_footwork(roll) and effect in combat.FOOTWORK):
            raise Refusal(_("This roll’s extra successes cannot buy that."))
        fight, mover, enemy = both_fighting(change, roll.sheet, load_enemy(change, roll, enemy_id))
        spend(change, roll)
        tell(change, roll, outmanoeuvre(change, fight, mover, enemy, effect, zone))
    return change.entry


def load_enemy(change: Change, roll: Roll, enemy_id: int) -> Sheet:
    """A dodge answers its attacker, seen or not."""
    if roll.role == Role.DEFENCE:
        return change.load(Sheet, rolls_on(change, roll.card)[0].sheet_id or 0)
    enemy = cast.load_seen(change, Sheet, enemy_id)
    if enemy.hidden and roll.card.public:
        raise Refusal(_("Reveal {whom} first.", whom=enemy.name))
    return enemy


def outmanoeuvre(
    change: Change, fight: Fight[Combatant], mover: Combatant, enemy: Combatant, effect: str, zone: str
) -> str:
    names = {"who": mover.sheet.known_as, "whom": enemy.sheet.known_as}
    if effect == combat.SWAP:
        return swap(change, mover.sheet, enemy.sheet)
    if effect == combat.STRESS:
        if mover.stressed_in == stamp(fight.encounter.turns):
            raise Refusal(_("That can be chosen once per turn."))
        mover.stressed_in = stamp(fight.encounter.turns)
        harm.inflict(change, enemy.sheet, Kind.MENTAL, 1)
        return _("{who} rattles {whom}", **names)
    if effect == combat.WITHDRAW:
        check_free(mover.sheet)
        before = mover.distance_to(enemy)
        step_to(fight, mover, zone)
        if mover.distance_to(enemy) <= before and not enemy.sheet.hidden:  # A refusal would tell where they are.
            raise Refusal(_("That zone is no farther from {whom}.", **names))
        return _("{who} slips away to {zone}", zone=zone, **names)
    return (
        _("{who} lures {whom} into place", **names)
        if effect == combat.PLACE
        else _("{who} acts while evading {whom}", **names)
    )
