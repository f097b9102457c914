"""What a Vaesen combatant does short of attacking: cards, zones, actions, grapples and flight."""

from collections.abc import Sequence

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Undo
from campaigns.offers import Offer, require
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.fight import Fight
from encounters.state import FightState
from encounters.vaesen import offers
from encounters.vaesen.models import Combatant
from encounters.vaesen.targets import is_held
from rules import zones
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named, Sentences
from rules.refusal import Refusal
from rules.vaesen import combat
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.words import _, lazy
from sheets import cast
from sheets.vaesen import rolls
from sheets.vaesen.models import Item, Purpose, Roll, Sheet
from sheets.vaesen.stakes import Stakes
from sheets.vaesen.throwing import load_roll


class Traded(Fact, tag="vaesen.traded"):
    who: Named
    whom: Named
    wording = lazy("{who} and {whom} trade cards")


class SwappedInitiative(Fact, tag="vaesen.swapped_initiative"):
    who: Named
    whom: Named
    wording = lazy("{who} and {whom} swap initiative")


class Redrew(Fact, tag="vaesen.redrew"):
    who: Named
    wording = lazy("{who} draws again")


class Moved(Fact, tag="vaesen.moved"):
    who: Named
    zone: str
    wording = lazy("{who} moves to {zone}")


class Ticked(Fact, tag="vaesen.ticked"):
    who: Named
    wording = lazy("{who}’s actions were ticked")


class Something(Fact, tag="vaesen.something"):
    wording = lazy("something")


class PickedUp(Fact, tag="vaesen.picked_up"):
    who: Named
    thing: AnyFact
    wording = lazy("{who} picks up {thing}")


class LetGo(Fact, tag="vaesen.let_go"):
    who: Named
    wording = lazy("{who} is let go")


class GotAway(Fact, tag="vaesen.got_away"):
    who: AnyFact
    wording = lazy("{who} gets away")


def in_fight(change: Change, *sheets: Sheet) -> tuple[Fight[Combatant] | None, list[Combatant | None]]:
    fight = fights.load_running(change, Combatant)
    return fight, [fight.of(sheet.pk) if fight else None for sheet in sheets]


def swap_cards(fight: Fight[Combatant], one: Combatant, other: Combatant) -> None:
    mine = one.initiative[0]
    theirs = other.initiative[0]
    for each in fight.combatants:
        each.initiative = combat.swapped(each.initiative, mine, theirs)


def is_first_turn(fight: Fight[Combatant]) -> bool:
    """Whether the turn under way is the first of its round that the order has stopped on."""
    encounter = fight.encounter
    earlier = [turn for turn in encounter.turns[:-1] if turn.round == encounter.round]
    return all(turn.number in fight.hidden_numbers or turn in encounter.waiting_turns for turn in earlier)


def may_trade(fight: Fight[Combatant], one: Combatant, other: Combatant, viewer: Actor) -> bool:
    """Player characters trade at the start of a round, which lasts until its first turn is over."""
    if one == other or not (one.initiative and other.initiative) or one.initiative[0] == other.initiative[0]:
        return False
    return viewer.is_gm or (is_first_turn(fight) and not other.sheet.npc)


def trade(actor: Actor, combatant_id: int, other_id: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        fight, one = fights.load_with(change, Combatant, combatant_id)
        other = next((each for each in fight.seen_by(change.actor) if each.pk == other_id), None)
        if not (other and may_trade(fight, one, other, change.actor)):
            raise Refusal(_("Player characters trade cards at the start of a round."))
        swap_cards(fight, one, other)
        reopen_round(fight)
        change.log(Traded(one.sheet.named, other.sheet.named), one.audience() if one.sheet.hidden else other.audience())
    return change.entry


def reopen_round(fight: Fight[Combatant]) -> None:
    """If whoever is first in this round has done nothing yet, the lowest card as they now lie goes first."""
    encounter = fight.encounter
    current = next(
        (each for each in fight.combatants if encounter.turns and each.number == encounter.turns[-1].number), None
    )
    if current and fight.ready() and is_first_turn(fight) and not any(current.used()):
        round = encounter.round
        encounter.turns = encounter.turns[:-1]
        fight.step(round)


def redraw(actor: Actor, combatant_id: int, draws: str, dice: Dice) -> Entry:
    """Draw new cards. The old ones go back in the deck first, and they stop sharing."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        combatant.draws = draws
        combatant.group = 0
        if fight.encounter.is_running:
            combatant.take_place(fight.combatants, dice)
            reopen_round(fight)
        change.log(Redrew(combatant.title), GM_ONLY, quiet=True)
    return change.entry


def why_held(sheet: Sheet) -> str:
    return _("{who} is grappled, and must break free first.", who=sheet.named) if is_held(sheet) else ""


def move(actor: Actor, combatant_ids: Sequence[int], zone: str) -> Entry:
    """Move some of one fight to a zone."""
    with record(actor) as change:
        fight, _first = fights.load_with(change, Combatant, combatant_ids[0])
        movers = [each for each in fight.seen_by(change.actor) if each.pk in combatant_ids]
        if len(movers) < len(set(combatant_ids)):
            raise Combatant.DoesNotExist
        for mover in movers:
            refusal = why_held(mover.sheet) or _("There is no such zone.")
            require(offers.zones(mover, change.actor), "vaesen:move", sends={"zone": zone}, otherwise=refusal)
        put_in(fight, movers, zone)
        told = [mover for mover in movers if mover.audience().public] or movers  # Nobody learns of a hidden one.
        fact = Sentences([Moved(mover.sheet.named, zone) for mover in told])
        change.log(fact, told[0].audience(), quiet=not fight.encounter.is_running)
    return change.entry


def put_in(fight: Fight[Combatant], movers: Sequence[Combatant], zone: str) -> None:
    for mover in movers:
        mover.position = zones.slots(fight.encounter.zones).index(zone)
    for each in fight.combatants:  # Nobody is held from another zone.
        holder = fight.of(each.sheet.held_by_id)
        if holder and (each in movers or holder in movers) and each.distance_to(holder):
            each.sheet.held_by = None


def tick(actor: Actor, combatant_id: int, slow: int, fast: int) -> Entry:
    with record(actor) as change:
        _fight, combatant = fights.load_with(change, Combatant, combatant_id)
        combatant.set_used(slow, fast)
        change.log(Ticked(combatant.title), combatant.audience(), quiet=True)
    return change.entry


def pick_up(actor: Actor, item_id: int) -> Entry:
    with record(actor) as change:
        item = change.own(Item, item_id)
        sheet = change.load(Sheet, item.sheet_id or 0)
        _fight, (combatant,) = in_fight(change, sheet)
        refusal = _("Picking it up takes a fast action, and none is left this round.") if item.dropped else ""
        require([Offer(offers.pick_up(item, combatant))], "vaesen:pick-up", otherwise=refusal)
        if combatant:
            combatant.use(fast=1)
        item.dropped = False
        change.log(PickedUp(sheet.named, Something() if sheet.npc else item.named), sheet.audience("name"))
    return change.entry


def break_free(actor: Actor, sheet_id: int, dice: Dice) -> Roll | Entry:
    """Try to break a grapple. It takes no test if whoever held them has fallen or gone."""
    if not is_held(actor.own(Sheet, sheet_id)):
        return let_go(actor, sheet_id)
    with record(actor, undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        require([Offer([offers.escape(sheet, change.actor)])], "vaesen:free")
        return slow_test(change, sheet, "force", Stakes(Purpose.ESCAPE, opponent=sheet.held_by_id), dice)


def let_go(actor: Actor, sheet_id: int) -> Entry:
    with record(actor) as change:
        sheet = cast.load_seen(change, Sheet, sheet_id)
        require([Offer(offers.let_go(sheet, change.actor))], "vaesen:let-go")
        sheet.held_by = None
        change.log(LetGo(sheet.named), sheet.audience("name"))
    return change.entry


def flee(actor: Actor, sheet_id: int, dice: Dice) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        require([Offer([offers.escape(sheet, change.actor)])], "vaesen:flee", otherwise=why_held(sheet))
        return slow_test(change, sheet, "agility", Stakes(Purpose.FLEE), dice)


def slow_test(change: Change, sheet: Sheet, skill: str, stakes: Stakes, dice: Dice) -> Roll:
    _fight, (combatant,) = in_fight(change, sheet)
    if combatant:
        combatant.use(slow=1)
    rolls.TESTS.open_card(change, sheet, Setup(SKILLS[skill]), stakes)
    return rolls.TESTS.resolve(change, sheet, Setup(SKILLS[skill]), stakes, dice, ())


def get_away(actor: Actor, roll_id: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        on_offer = offers.offers(FightState(change.campaign, Combatant), roll, change.actor)
        require(on_offer, "vaesen:get-away", otherwise=_("This roll gets nobody away."))
        assert roll.sheet
        _fight, (combatant,) = in_fight(change, roll.sheet)
        assert combatant
        combatant.out = True
        roll.closed = True
        roll.used = True
        roll.tell(change, GotAway(roll.named))
        change.topics.add(change.campaign.topic)
    return change.entry
