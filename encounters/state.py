from functools import cached_property

from campaigns.models import Campaign
from encounters.fight import Fight, gather, running
from encounters.models import Combatant, Encounter
from sheets.models import Character, together
from sheets.state import SheetState


class FightState[S: Character, C: Combatant](SheetState[S]):
    """The state of the sheets, and of the fight that is under way."""

    def __init__(self, campaign: Campaign, combatant_model: type[C]) -> None:
        super().__init__(campaign, combatant_model.SHEET)
        self.combatant_model = combatant_model

    @cached_property
    def fight(self) -> Fight[C] | None:
        return next(map(self.gather, running(self.campaign.pk)), None)

    def gather(self, encounter: Encounter) -> Fight[C]:
        def find_sheets(ids: list[int]) -> list[S]:
            self.need_sheets(ids)
            return together([self.sheets[pk] for pk in ids])

        encounter.campaign = self.campaign
        return gather(encounter, self.combatant_model, find_sheets)

    def combatant(self, sheet_id: int | None) -> C | None:
        return self.fight.of(sheet_id) if self.fight else None
