from campaigns.offers import Button
from encounters.knack.models import Combatant
from rules.knack.house import Rules
from rules.knack.modifiers import Kind
from rules.words import _, lazy
from sheets.knack import advance, traits
from sheets.knack.models import Equipment, Resistance, Roll, Sheet, Trait, Wound
from table.game import GAMES, Game, SheetPresenter, StoryRules
from table.knack import importing
from table.knack.forms import NpcForm
from table.knack.rendering import sheet, trays, wounds
from table.knack.rendering.cards import CARDS
from table.knack.rendering.fights import FIGHTS
from table.knack.shelves import SHELVES
from table.rendering.layout import ITS_PROSE, Tab

GAMES["knack"] = Game(
    slug="knack",
    name=lazy("Knack"),
    pitch=lazy("Two exploding ten-sided dice"),
    sheet=Sheet,
    roll=Roll,
    combatant=Combatant,
    things=(Equipment,),
    shelves=SHELVES,
    cards=CARDS,
    sheets=SheetPresenter(
        summary=sheet.summary,
        play=sheet.play,
        stat_block=sheet.stat_block,
        alerts=wounds.alerts,
        ratings=sheet.ratings,
        glance=wounds.glance,
        tools=trays.clock_buttons,
        printed=sheet.printed,
        uses=sheet.uses,
    ),
    fights=FIGHTS,
    story=StoryRules(
        one=lazy("Adventure"),
        many=lazy("Adventures"),
        new=lazy("New adventure’s title"),
        start=lazy("Start the adventure"),
        end=lambda run_id: Button(_("End the adventure"), "end-mystery", (run_id,), style="text"),
    ),
    tabs={"equipment": Tab(lazy("Equipment"), sheet.equipment), "story": Tab(lazy("Self"), sheet.story, (ITS_PROSE,))},
    guide={
        "who": Tab(lazy("Who"), sheet.guide_step(())),
        "skills": Tab(lazy("Skills"), sheet.guide_step((Kind.SKILL,))),
        "traits": Tab(lazy("Abilities and knacks"), sheet.guide_step((Kind.ABILITY, Kind.KNACK))),
    },
    pages={},
    links={},
    rules=Rules,
    npc_form=NpcForm,
    create_npc=traits.create_npc,
    after_withdrawal=advance.after_withdrawal,
    move_clock=advance.move_clock,
    exported=(Sheet, Trait, Equipment, Wound, Resistance),
    usual_shelf=SHELVES[0],
    upgrade_tables=importing.upgrade_tables,
)
