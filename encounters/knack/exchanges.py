"""Ordering a Knack fight, pairing opponents, and letting NPCs fight it out."""

from dataclasses import replace

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.knack.models import Combatant
from rules.dice import Dice
from rules.refusal import Refusal
from rules.words import _
from sheets.knack import contests
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes


def move(actor: Actor, combatant_id: int, steps: int) -> Entry:
    with record(actor, "reordered", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        order = sorted(fight.combatants, key=lambda each: (not each.initiative, each.initiative, each.number))
        index = order.index(combatant)
        order.insert(max(0, index + steps), order.pop(index))
        for place, each in enumerate(order, 1):
            each.initiative = [place]
        change.say(_("The GM moved {who} in the order", who=combatant), GM_ONLY, quiet=True)
    return change.entry


def pair(actor: Actor, combatant_id: int, sheet_id: int | None) -> Entry:
    """An opponent who is free fights back. One who is busy can be ganged up on."""
    with record(actor, "paired") as change:
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        other = fight.of(sheet_id)
        if sheet_id and (other not in fight.seen_by(change.actor) or other == combatant):
            raise Combatant.DoesNotExist
        combatant.opponent_id = sheet_id
        if other and not opponent_of(fight, other):
            other.opponent_id = combatant.character_id
        change.say(_("{who} has a new opponent", who=combatant), GM_ONLY, quiet=True)
    return change.entry


def opponent_of(fight: fights.Fight[Combatant], combatant: Combatant) -> Combatant | None:
    other = fight.of(combatant.opponent_id)
    return other if other and not other.is_defeated else None


def npc_pairs(fight: fights.Fight[Combatant]) -> list[tuple[Combatant, Combatant]]:
    """Two who face each other make one exchange."""
    pairs: dict[frozenset[int], tuple[Combatant, Combatant]] = {}
    for each in sorted(fight.combatants, key=lambda each: each.initiative):
        other = opponent_of(fight, each)
        if other and each.sheet.npc and other.sheet.npc and not each.is_defeated:
            pairs.setdefault(frozenset({each.pk, other.pk}), (each, other))
    return list(pairs.values())


def resolve_npcs(actor: Actor, dice: Dice) -> list[Entry]:
    """A card for each exchange, as each has its own audience and may be voided alone."""
    entries: list[Entry] = []
    done: set[frozenset[int]] = set()
    while True:
        with record(replace(actor, key="") if entries else actor, "test", undo=Undo.GM) as change:
            change.actor.require_gm()
            fight = fights.load_running(change, Combatant)
            due = [
                pair for pair in (npc_pairs(fight) if fight else []) if frozenset(each.pk for each in pair) not in done
            ]
            if due:
                done.add(frozenset(each.pk for each in due[0]))
                exchange(change, due[0][0].sheet, due[0][1].sheet, dice)
                entries.append(change.entry)
            elif not entries:
                raise Refusal(_("No two NPCs are paired."))
        if not due:
            return entries


def exchange(change: Change, sheet: Sheet, opponent: Sheet, dice: Dice) -> None:
    stakes = Stakes(opponent=opponent.pk, combat=True, one_sided=sheet.fights_afar)
    contests.open_card(change, sheet, stakes)
    contests.challenge(change, sheet, sheet.fighting_setup(), stakes, dice, ask=False)
