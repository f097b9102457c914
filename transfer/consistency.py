"""What an export's rows must be like together, beside each being within its fields' limits."""

from collections import Counter
from typing import Any

from campaigns.models import Illustration, JournalPage, PageKind, Row, TableResult
from campaigns.models.journal import MOST_ILLUSTRATIONS, MOST_PAGES, misplaced
from campaigns.models.library import MOST_RESULTS
from encounters.models import MOST_COMBATANTS, Combatant, Encounter
from rules.refusal import Refusal
from rules.words import _
from sheets.importing.parcel import Parcel
from sheets.models import Belonging, Character
from sheets.models.belonging import MOST_BELONGINGS
from sheets.models.character import MOST_IN_PARTY
from story.models import Finding, Night, Note, Part, Step
from story.models.memory import MOST_FINDINGS, MOST_NIGHTS, MOST_NOTES
from story.models.mystery import MOST_PARTS, MOST_STEPS
from transfer import mystery_pack

# Undo and restoring could take a campaign a little past these limits in 0.1.0, and its exports must still open.
LEEWAY = 2


def check(parcel: Parcel) -> None:
    assert parcel.source
    characters = [row for row in parcel.rows if isinstance(row, Character)]
    party = [sheet for sheet in characters if not sheet.npc]
    if len(party) > LEEWAY * MOST_IN_PARTY:
        raise Refusal(_("It holds more player characters than a campaign can."))
    check_crowding(parcel.rows, Belonging, "sheet", MOST_BELONGINGS)
    check_crowding(parcel.rows, Row, "sheet", 2 * MOST_BELONGINGS)
    check_crowding(parcel.rows, Illustration, "page", MOST_ILLUSTRATIONS)
    check_crowding(parcel.rows, Combatant, "encounter", MOST_COMBATANTS)
    check_crowding(parcel.rows, TableResult, "table", MOST_RESULTS)
    check_crowding(parcel.rows, Part, "page", MOST_PARTS)
    check_crowding(parcel.rows, Step, "mystery", MOST_STEPS)
    check_crowding(parcel.rows, Note, "author", MOST_NOTES)
    check_story(parcel)
    if parcel.what == "pack" and not all(row.in_pack for row in parcel.rows):
        raise Refusal(_("A pack must hold only what belongs in a library."))
    if any(sheet.hidden or sheet.in_bestiary for sheet in party):
        raise Refusal(_("Only NPCs can be hidden."))
    if any(row is other for row, _name, other in parcel.later):
        raise Refusal(_("A character cannot heal or hold themselves, and nothing is its own copy."))
    check_numbering([row for row in parcel.rows if isinstance(row, Combatant)])
    for row in parcel.rows:
        row.check_imported(parcel.source.clock)
    is_on_the_sheet = (getattr(row, "sheet", None) is parcel.rows[0] for row in parcel.rows[1:])
    if parcel.what == "character" and not (len(characters) == 1 and all(is_on_the_sheet)):
        raise Refusal(_("A character’s file must hold one sheet, and only what is on it."))


def is_mystery(row: Row) -> bool:
    return isinstance(row, JournalPage) and row.kind == PageKind.MYSTERY


def check_story(parcel: Parcel) -> None:
    for page, field, other in parcel.later:
        if isinstance(page, JournalPage) and isinstance(other, JournalPage) and not page.can_be_in(field, other):
            raise Refusal(misplaced(page))
    for model, most in ((Night, MOST_NIGHTS), (Finding, MOST_FINDINGS), (JournalPage, MOST_PAGES)):
        if sum(isinstance(row, model) for row in parcel.rows) > LEEWAY * most:
            raise Refusal(_("It holds more {things} than play allows.", things=model._meta.verbose_name_plural))
    if parcel.what == "mystery" and not (sum(map(is_mystery, parcel.rows)) == 1 and all(map(is_unplayed, parcel.rows))):
        raise Refusal(_("A mystery’s file must hold one mystery, and only what is prepared for it."))


def is_unplayed(row: Row) -> bool:
    is_in_play = getattr(row, "shared", False) or (isinstance(row, Encounter) and row.stage != Encounter.Stage.PREPARED)
    return isinstance(row, mystery_pack.MODELS) and getattr(row, "npc", True) and not is_in_play


def check_crowding(rows: list[Row], model: Any, holder: str, most: int) -> None:
    holders = (getattr(row, holder, None) for row in rows if isinstance(row, model))
    loads = Counter(id(each) for each in holders if each)
    if max(loads.values(), default=0) > LEEWAY * most:
        raise Refusal(_("It holds more on one {holder} than play allows.", holder=holder))


def check_numbering(combatants: list[Combatant]) -> None:
    numbers = {(id(each.encounter), each.number) for each in combatants if each.number}
    if len(numbers) < len(combatants):
        raise Refusal(_("Each combatant in a fight needs a number of its own."))
