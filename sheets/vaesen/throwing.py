"""The steps that every Vaesen action shares: making a roll on a card, and fetching one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from campaigns.models import Entry
from campaigns.offers import require
from campaigns.record import Change
from rules.clock import day_of
from rules.dice import Dice
from rules.facts import Fact
from rules.refusal import Refusal
from rules.vaesen import care, pool, throws
from rules.vaesen.pool import Setup
from rules.words import _, lazy
from sheets.models import Helper
from sheets.state import SheetState
from sheets.vaesen import roll_offers
from sheets.vaesen.models import ItemKind, Purpose, Roll, Sheet
from sheets.vaesen.models.item import TALENTS
from sheets.vaesen.stakes import Stakes, all_terms


class AllowedAlthoughBroken(Fact, tag="vaesen.allowed_although_broken"):
    wording = lazy("Allowed although Broken")


def new_roll(change: Change, stakes: Stakes) -> Roll:
    return Roll(
        card=change.save_entry(),
        day=day_of(change.campaign.clock),
        purpose=stakes.purpose,
        is_reply=stakes.is_reply,
        needed=stakes.needed,
        hidden_goal=stakes.hidden,
        goal_by_gm=stakes.set_by_gm,
        note=stakes.note,
    )


def throw_test(
    change: Change,
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    dice: Dice,
    helpers: Sequence[Helper] = (),
    *,
    blind: bool = False,
) -> Roll:
    stats = sheet.stats()
    setup = replace(setup, test=sheet.test_for(setup.test), despite_broken=setup.despite_broken and change.actor.is_gm)
    if stakes.purpose == Purpose.CARE:
        spend_the_day(change, sheet, setup)
    roll = new_roll(change, stakes)
    roll.set_roller(sheet)
    roll.test_key = setup.test.key
    # A weapon that gives no dice still says what an attack is made with.
    in_hand = setup.switches & {weapon.switch for weapon in sheet.weapons()}
    roll.switches = sorted(in_hand | {boost.key for boost in pool.switched_on(stats, setup)})
    roll.terms = all_terms(stats, setup, stakes, helpers)
    roll.throw = throws.throw(pool.size(roll.terms), dice)
    roll.real = dice.real
    roll.blind = blind
    roll.barred = pool.is_barred(stats, setup)
    roll.despite_broken = pool.too_broken(stats.marks, setup.test, setup.attacks) and not roll.barred
    if roll.despite_broken and not roll.veiled:
        roll.remark(AllowedAlthoughBroken())
    # A power is used by being rolled, though it may give no dice.
    named = setup.switches & {item.switch for item in sheet.items_of(*TALENTS) if not item.bonus and item.is_at_hand}
    use_up(change, sheet, [*roll.switches, *named])
    change.add(roll)
    if not blind:
        roll.become_latest(change)
    return roll


def use_up(change: Change, sheet: Sheet, switches: list[str]) -> None:
    """Advantage, a defect and an insight come once a game night; a saved die comes once."""
    sheet.advantage_used |= pool.ADVANTAGE in switches
    for die in sheet.items_of(ItemKind.SAVED):
        if die.switch in switches:
            change.track(die).removed = True
    for item in sheet.items:
        if item.uses and item.switch in switches:
            change.track(item).use_once()
    for injury in sheet.injuries:
        if injury.switch in switches:
            change.track(injury).used = True


def spend_the_day(change: Change, sheet: Sheet, setup: Setup) -> None:
    today = day_of(change.campaign.clock)
    if setup.test.key not in care.HEALS:
        raise Refusal(_("A day of care takes Medicine or Inspiration."))
    if sheet.cared_on == today:
        raise Refusal(_("{who} has given care today already. The GM can start the next day.", who=sheet.short_name))
    sheet.cared_on = today


def with_sheet(change: Change, roll: Roll) -> Roll:
    """Load the roll's sheet, even a removed one, so that the rest of its card can still be played."""
    if roll.sheet_id:
        roll.sheet = change.track_all(Sheet, [roll.sheet_id])[0]
    return roll


def load_roll(change: Change, roll_id: int) -> Roll:
    """Fetch a roll that the actor controls, and make the action a step on its card."""
    return with_sheet(change, change.own_on_card(Roll, roll_id))


def check_offered(change: Change, roll: Roll, action: str, *args: object, otherwise: str = "") -> None:
    state = SheetState(change.campaign, Sheet)
    offers = chain(
        roll_offers.offers(state, roll, change.actor),
        roll_offers.amendments(state, roll, change.actor),
        roll_offers.difficulty_offers(roll, change.actor),
    )
    require(offers, action, *args, otherwise=otherwise)


def rolls_on(change: Change, card: Entry) -> list[Roll]:
    rolls = change.belonging(Roll, "card_id", card.pk)
    for roll in rolls:
        with_sheet(change, roll).card = card
    return rolls
