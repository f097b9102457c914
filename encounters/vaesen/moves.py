"""What a Vaesen combatant does short of attacking: cards, zones, actions, grapples and flight."""

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.fight import Fight
from encounters.vaesen.models import Combatant
from rules.dice import Dice
from rules.refusal import Refusal
from rules.vaesen import combat
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.words import _
from sheets.vaesen import rolls
from sheets.vaesen.models import Item, Role, Roll, Sheet
from sheets.vaesen.stakes import Stakes
from sheets.vaesen.throwing import load_roll


def in_fight(change: Change, *sheets: Sheet) -> tuple[Fight[Combatant] | None, list[Combatant | None]]:
    fight = fights.load_running(change, Combatant)
    return fight, [fight.of(sheet.pk) if fight else None for sheet in sheets]


def swap_cards(fight: Fight[Combatant], one: Combatant, other: Combatant) -> None:
    mine, theirs = one.initiative[0], other.initiative[0]
    for each in fight.combatants:
        each.initiative = combat.swapped(each.initiative, mine, theirs)


def may_trade(fight: Fight[Combatant], one: Combatant, other: Combatant, viewer: Actor) -> bool:
    """Between player characters at the start of a round, which is until its first turn is over."""
    fresh = sum(turn.round == fight.round_for(viewer) for turn in fight.turns_for(viewer)) <= 1
    return one != other and bool(one.initiative) and (viewer.is_gm or (fresh and not other.sheet.npc))


def trade(actor: Actor, combatant_id: int, other_id: int) -> Entry:
    with record(actor, "traded", undo=Undo.GM) as change:
        fight, one = fights.load_with(change, Combatant, combatant_id)
        other = next((each for each in fight.seen_by(change.actor) if each.pk == other_id), None)
        if not (other and may_trade(fight, one, other, change.actor)):
            raise Refusal(_("Player characters trade cards at the start of a round."))
        swap_cards(fight, one, other)
        reopen_round(fight)
        text = _("{who} and {whom} trade cards", who=one.sheet.short_name, whom=other.sheet.short_name)
        change.say(text, one.audience() if one.sheet.hidden else other.audience())
    return change.entry


def reopen_round(fight: Fight[Combatant]) -> None:
    """If nothing has been done in this round yet, the lowest card as they now lie goes first."""
    encounter, ready = fight.encounter, fight.ready()
    first_turn = sum(turn.round == encounter.round for turn in encounter.turns) == 1
    if first_turn and ready and not any(any(each.used()) for each in fight.combatants):
        encounter.taken = [*encounter.taken[:-1], [encounter.round, *min(ready, key=lambda slot: (ready[slot], slot))]]


def redraw(actor: Actor, combatant_id: int, draws: str, dice: Dice) -> Entry:
    """Their old cards go back in the deck first, and they stop sharing."""
    with record(actor, "redrew", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        combatant.draws, combatant.group = draws, 0
        if fight.encounter.is_running:
            combatant.take_place(fight.combatants, dice)
            reopen_round(fight)
        change.say(_("{who} draws again", who=combatant), GM_ONLY, quiet=True)
    return change.entry


def is_held(sheet: Sheet) -> bool:
    return bool(sheet.held_by and not (sheet.held_by.removed or sheet.held_by.is_down))


def check_free(sheet: Sheet) -> None:
    if is_held(sheet):
        raise Refusal(_("{who} is grappled, and must break free first.", who=sheet.known_as))


def move(actor: Actor, combatant_id: int, zone: str) -> Entry:
    with record(actor, "moved") as change:
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        if not change.actor.is_gm:
            check_free(combatant.sheet)
        put_in(fight, combatant, zone)
        text = _("{who} moves to {zone}", who=combatant.sheet.short_name, zone=zone)
        change.say(text, combatant.audience(), quiet=not fight.encounter.is_running)
    return change.entry


def put_in(fight: Fight[Combatant], combatant: Combatant, zone: str) -> None:
    if zone not in fight.encounter.zone_names:
        raise Refusal(_("There is no such zone."))
    combatant.zone = zone
    for each in fight.combatants:  # Nobody is held from another zone.
        if (holder := fight.of(each.sheet.held_by_id)) and combatant in (each, holder) and each.distance_to(holder):
            each.sheet.held_by = None


def tick(actor: Actor, combatant_id: int, slow: int, fast: int) -> Entry:
    with record(actor, "ticked") as change:
        _fight, combatant = fights.load_with(change, Combatant, combatant_id)
        combatant.set_used(slow, fast)
        change.say(_("{who}’s actions were ticked", who=combatant), combatant.audience(), quiet=True)
    return change.entry


def pick_up(actor: Actor, item_id: int) -> Entry:
    with record(actor, "picked_up") as change:
        item = change.own(Item, item_id)
        sheet = change.load(Sheet, item.sheet_id or 0)
        _fight, (combatant,) = in_fight(change, sheet)
        if combatant and item.dropped:
            if not combatant.fast_left():
                raise Refusal(_("Picking it up takes a fast action, and none is left this round."))
            combatant.use(fast=1)
        item.dropped = False
        thing = _("something") if sheet.npc else item.name
        change.say(_("{who} picks up {thing}", who=sheet.short_name, thing=thing), sheet.audience("name"))
    return change.entry


def break_free(actor: Actor, sheet_id: int, dice: Dice) -> Roll | Entry:
    """With no test, if whoever held them has fallen or gone."""
    if not is_held(actor.own(Sheet, sheet_id)):
        return let_go(actor, sheet_id)
    with record(actor, "roll", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        if not sheet.held_by_id:
            raise Refusal(_("{who} is not grappled.", who=sheet.short_name))
        return slow_test(
            change, sheet, "force", Stakes(Role.ESCAPES, opponent=sheet.held_by_id, note=_("To break free")), dice
        )


def let_go(actor: Actor, sheet_id: int) -> Entry:
    with record(actor, "let_go") as change:
        sheet = change.load(Sheet, sheet_id)
        if not (sheet.held_by and (sheet.held_by if is_held(sheet) else sheet).is_played_by(change.actor)):
            raise Sheet.DoesNotExist
        sheet.held_by = None
        change.say(_("{who} is let go", who=sheet.short_name), sheet.audience("name"))
    return change.entry


def flee(actor: Actor, sheet_id: int, dice: Dice) -> Roll:
    with record(actor, "roll", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        check_free(sheet)
        return slow_test(change, sheet, "agility", Stakes(Role.FLEES, note=_("To flee")), dice)


def slow_test(change: Change, sheet: Sheet, skill: str, stakes: Stakes, dice: Dice) -> Roll:
    _fight, (combatant,) = in_fight(change, sheet)
    if combatant:
        combatant.use(slow=1)
    rolls.open_card(change, sheet, Setup(SKILLS[skill]), stakes)
    return rolls.resolve(change, sheet, Setup(SKILLS[skill]), stakes, dice)


def get_away(actor: Actor, roll_id: int) -> Entry:
    with record(actor, "fled", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        fight = fights.load_running(change, Combatant)
        combatant = fight and fight.of(roll.sheet_id)
        if not (combatant and roll.role == Role.FLEES and roll.passed):
            raise Refusal(_("This roll gets nobody away."))
        combatant.out, roll.closed, roll.role = True, True, Role.FLED
        change.say(_("{who} gets away", who=roll.who))
        roll.remark(f"{change.entry.text}.")
    return change.entry
