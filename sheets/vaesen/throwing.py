"""The steps that every Vaesen action shares: making a roll on a card, and fetching one."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.models import Entry
from campaigns.record import Change
from rules.clock import day_of
from rules.dice import Dice
from rules.refusal import Refusal
from rules.vaesen import care, pool, throws
from rules.vaesen.pool import Boost, Setup
from rules.words import _
from sheets.models import Helper
from sheets.vaesen.models import ItemKind, Role, Roll, Sheet
from sheets.vaesen.stakes import Stakes, all_terms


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
    stats, setup = sheet.stats(), replace(setup, test=sheet.test_for(setup.test))
    setup = replace(setup, despite_broken=setup.despite_broken and change.actor.is_gm)
    if stakes.role == Role.CARE:
        spend_the_day(change, sheet, setup)
    roll = Roll(sheet=sheet, who=sheet.known_as, veiled=sheet.npc, test_key=setup.test.key, real=dice.real, blind=blind)
    roll.role, roll.needed, roll.hidden_goal, roll.note = stakes.role, stakes.needed, stakes.hidden, stakes.note
    roll.terms, roll.barred = all_terms(stats, setup, stakes, helpers), pool.is_barred(stats, setup)
    roll.throw = throws.throw(pool.size(roll.terms), dice)
    if pool.too_broken(stats.marks, setup.test, setup.attacks) and not (roll.barred or roll.veiled):
        roll.remark(_("Allowed although Broken."))
    use_up(change, sheet, pool.switched_on(stats, setup))
    roll.card, roll.day = change.save_entry(), day_of(change.campaign.clock)
    change.add(roll)
    if not blind:
        roll.become_latest(change)
    return roll


def use_up(change: Change, sheet: Sheet, boosts: list[Boost]) -> None:
    """Advantage, a defect and an insight come once a game night; a saved die comes once."""
    keys = {boost.key for boost in boosts}
    sheet.advantage_used |= pool.ADVANTAGE in keys
    for item in sheet.items:
        if str(item.pk) in keys and item.kind == ItemKind.SAVED:
            change.track(item).removed = True
        elif str(item.pk) in keys and item.kind == ItemKind.INJURY:
            change.track(item).used = True


def spend_the_day(change: Change, sheet: Sheet, setup: Setup) -> None:
    today = day_of(change.campaign.clock)
    if setup.test.key not in care.HEALS:
        raise Refusal(_("A day of care takes Medicine or Inspiration."))
    if sheet.cared_on == today:
        raise Refusal(_("{who} has given care today already. The GM can start the next day.", who=sheet.short_name))
    sheet.cared_on = today


def with_sheet(change: Change, roll: Roll) -> Roll:
    """Even a removed one, so that the rest of its card can still be played."""
    if roll.sheet_id:
        roll.sheet = change.track_all(Sheet, [roll.sheet_id])[0]
    return roll


def load_roll(change: Change, roll_id: int) -> Roll:
    """Fetch a roll that the actor controls, and make the action a step on its card."""
    return with_sheet(change, change.own_on_card(Roll, roll_id))


def rolls_on(change: Change, card: Entry) -> list[Roll]:
    rolls = change.belonging(Roll, "card_id", card.pk)
    for roll in rolls:
        with_sheet(change, roll).card = card
    return rolls
