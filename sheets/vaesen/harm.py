"""Taking harm, and the critical injury that comes with being Broken."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.refusal import Refusal
from rules.vaesen import conditions, throws
from rules.vaesen.conditions import BROKEN, LABELS, Kind, Marks
from rules.words import _, listing
from sheets import prompts
from sheets.vaesen.models import Harm, Item, ItemKind, Sheet


def inflict(change: Change, sheet: Sheet, kind: Kind, amount: int) -> Harm:
    """The first free Conditions are marked at once, so that nobody waits."""
    harm = Harm(card=change.save_entry(), sheet=sheet, kind=kind)
    if sheet.npc:
        wear_down(sheet, kind, amount)
        hurt = (
            _("{who} is hurt.", who=sheet.known_as)
            if kind == Kind.PHYSICAL
            else _("{who} is shaken.", who=sheet.known_as)
        )
        loosen_grip(change, sheet)
        harm.text = _("{who} is down.", who=sheet.known_as) if sheet.is_broken else hurt
    else:
        change.touched.add(sheet.harm_card_id)
        before, sheet.harm_card_id = sheet.marks, harm.card_id
        mark(change, sheet, kind, conditions.harm(before, kind, amount))
        harm.marks = [key for key in LABELS if key in sheet.marks - before]
        harm.text = describe(sheet, harm.marks)
    return change.add(harm)


def wear_down(sheet: Sheet, kind: Kind, amount: int) -> None:
    if sheet.is_vaesen:
        sheet.rows_marked = min(sheet.rows_marked + amount, len(sheet.items_of(ItemKind.ROW)) or 99)
    else:
        setattr(sheet, f"{kind}_damage", min(getattr(sheet, f"{kind}_damage") + amount, 99))


def describe(sheet: Sheet, marks: list[str]) -> str:
    if not marks:
        return _("{who} is Broken already.", who=sheet.short_name)
    return _("{who} is {condition}", who=sheet.short_name, condition=listing(LABELS[key] for key in marks)) + "."


def mark(change: Change, sheet: Sheet, kind: Kind, marks: Marks) -> None:
    if BROKEN[kind] in marks - sheet.marks:
        prompts.ask(change, sheet, "injury", _("Critical injury"), harm=kind)
    sheet.marks = marks
    loosen_grip(change, sheet)


def loosen_grip(change: Change, sheet: Sheet) -> None:
    for held in change.belonging(Sheet, "held_by_id", sheet.pk) if sheet.is_down else []:
        held.held_by = None


def swap(actor: Actor, harm_id: int, old: str, new: str) -> Entry:
    with record(actor, "swapped") as change:
        harm = change.own_on_card(Harm, harm_id)
        harm.sheet = sheet = change.load(Sheet, harm.sheet_id)
        if (old, new) not in harm.swaps():
            raise Refusal(_("The Conditions have changed since. Set them on the sheet instead."))
        sheet.marks = sheet.marks - {old} | {new}
        harm.marks = [new if key == old else key for key in harm.marks]
        harm.text = describe(sheet, harm.marks)
        change.say(_("{who} is {new} instead of {old}", who=sheet.short_name, new=LABELS[new], old=LABELS[old]))
    return change.entry


def answer_injury(actor: Actor, prompt_id: int, dice: Dice) -> Item:
    with record(actor, "injured", undo=Undo.GM) as change:
        prompt = prompts.answer(change, prompt_id, "injury")
        sheet, kind = change.load(Sheet, prompt.character_id), Kind(prompt.data["harm"])
        injury = injure(change, sheet, kind, dice)
        injury.treated = prompt.data.get("treated", False)
        change.add(Harm(card=prompt.card, sheet=sheet, kind=kind, text=f"{change.entry.text}."))
        return injury


def roll_injury(actor: Actor, sheet_id: int, kind: Kind, dice: Dice) -> Item:
    with record(actor, "injured", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        change.say("", sheet.audience())
        return injure(change, sheet, kind, dice)


def injure(change: Change, sheet: Sheet, kind: Kind, dice: Dice) -> Item:
    """From the group's own table. Where that has no such row, the number is left for them to look up."""
    number = throws.d66(dice)
    row = Item.objects.of(change.actor).filter(sheet=None, kind=ItemKind.INJURY, harm=kind, d66=number).last()
    injury = (
        row.unused_copy() if row else Item(kind=ItemKind.INJURY, harm=kind, d66=number, name=_("Injury {n}", n=number))
    )
    injury.sheet = sheet
    text = _("{who} threw {n} for a critical injury: {injury}", who=sheet.short_name, n=number, injury=injury.name)
    change.say(
        text
        if row
        else _(
            "{who} threw {n} for a critical injury. Look it up, and fill it in under Injuries",
            who=sheet.short_name,
            n=number,
        )
    )
    return change.add(injury)
