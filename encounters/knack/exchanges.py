"""Ordering a Knack fight, pairing opponents, and letting NPCs fight it out."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.knack.models import Combatant
from rules.dice import Dice
from rules.facts import Fact, Named
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.knack import contests
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from sheets.state import open_prompts


class Reordered(Fact, tag="knack.reordered"):
    who: Named
    wording = lazy("The GM moved {who} in the order")


class Paired(Fact, tag="knack.paired"):
    who: Named
    wording = lazy("{who} has a new opponent")


def move(actor: Actor, combatant_id: int, steps: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        order = sorted(fight.combatants, key=lambda each: (not each.initiative, each.initiative, each.number))
        index = order.index(combatant)
        order.insert(max(0, index + steps), order.pop(index))
        for place, each in enumerate(order, 1):
            each.initiative = [place]
        change.log(Reordered(combatant.title), GM_ONLY, quiet=True)
    return change.entry


def pair(actor: Actor, combatant_id: int, sheet_id: int | None) -> Entry:
    """Choose an opponent. One who is free fights back, and one who is busy is ganged up on. With none, both part."""
    with record(actor) as change:
        fight, combatant = fights.load_with(change, Combatant, combatant_id)
        other = fight.of(sheet_id)
        if sheet_id and (other not in fight.seen_by(change.actor) or other == combatant):
            raise Combatant.DoesNotExist
        former = fight.of(combatant.opponent_id)
        if former and other is None and former.opponent_id == combatant.character_id:
            former.opponent_id = None
        combatant.opponent_id = sheet_id
        if other and not opponent_of(fight, other):
            other.opponent_id = combatant.character_id
        change.log(Paired(combatant.title), GM_ONLY, quiet=True)
    return change.entry


def opponent_of(fight: fights.Fight[Combatant], combatant: Combatant) -> Combatant | None:
    other = fight.of(combatant.opponent_id)
    return other if other and not other.is_defeated else None


def can_fight(combatant: Combatant, waiting: Sequence[Prompt]) -> bool:
    return not (combatant.is_defeated or contests.owes_health(combatant.sheet, waiting))


def npc_pairs(fight: fights.Fight[Combatant], waiting: Sequence[Prompt]) -> dict[frozenset[int], tuple[Sheet, Sheet]]:
    """The NPCs who are ready for an exchange. Two who face each other make one."""
    pairs: dict[frozenset[int], tuple[Sheet, Sheet]] = {}
    for each in sorted(fight.combatants, key=lambda each: each.initiative):
        other = opponent_of(fight, each)
        if other and all(side.sheet.npc and can_fight(side, waiting) for side in (each, other)):
            pairs.setdefault(frozenset({each.pk, other.pk}), (each.sheet, other.sheet))
    return pairs


def resolve_npcs(actor: Actor, dice: Dice) -> list[Entry]:
    """Play one exchange for each pair. Each has a card, as it has its own audience and may be voided alone."""
    entries: dict[frozenset[int], Entry] = {}
    while True:
        with record(replace(actor, key="") if entries else actor, undo=Undo.GM) as change:
            change.actor.require_gm()
            fight = fights.load_running(change, Combatant)
            pairs = npc_pairs(fight, open_prompts(change.campaign.pk)) if fight else {}
            due = next((pair for pair in pairs if pair not in entries), None)
            if due is None and not entries:
                raise Refusal(_("No two NPCs are paired and ready."))
            if due is None:
                return list(entries.values())
            exchange(change, *pairs[due], dice)
            entries[due] = change.entry


def exchange(change: Change, sheet: Sheet, opponent: Sheet, dice: Dice) -> None:
    stakes = Stakes(opponent=opponent.pk, combat=True, one_sided=sheet.fights_afar)
    contests.open_card(change, sheet, stakes)
    contests.challenge(change, sheet, sheet.fighting_setup(), stakes, dice, ask=False)
