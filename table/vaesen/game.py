from typing import Any

from campaigns.actor import Actor
from encounters.models import FIGHT
from encounters.vaesen.models import Combatant
from rules.words import lazy
from sheets import cast
from sheets.vaesen import calendar, outcomes
from sheets.vaesen.items import blank_item
from sheets.vaesen.models import Archetype, Headquarters, Injury, Item, Roll, Sheet, Upgrade, VaesenCondition
from sheets.vaesen.models.group import HEADQUARTERS
from table.forms.parsing import cleaned
from table.game import GAMES, Game, SheetPresenter
from table.rendering.layout import ITS_MARKS, ITS_PROSE, Layout, Region, Tab, nothing
from table.vaesen.forms import HouseRules, NewItemForm, NpcForm
from table.vaesen.importing import foundry, version_1
from table.vaesen.importing.columns import SPREADSHEET
from table.vaesen.rendering import editing, guide, paper, sheet, tabs, things
from table.vaesen.rendering.cards import CARDS
from table.vaesen.rendering.fights import FIGHTS
from table.vaesen.rendering.stat_block import stat_block

HOME = Region("vaesen/headquarters.html", "home", editing.home, (HEADQUARTERS,))


def create_npc(actor: Actor, **fields: Any) -> Sheet:
    return cast.create_npc(actor, Sheet, **fields)


GAMES["vaesen"] = Game(
    slug="vaesen",
    name=lazy("Vaesen"),
    pitch=lazy("Pools of six-sided dice"),
    sheet=Sheet,
    roll=Roll,
    combatant=Combatant,
    things=(Item, Injury),
    cards=CARDS,
    sheets=SheetPresenter(
        summary=sheet.summary,
        play=sheet.play,
        stat_block=stat_block,
        alerts=nothing,
        ratings=editing.ratings,
        glance=sheet.glance,
        tools=nothing,
        printed=paper.printed,
        library=editing.own_archetypes,
        uses=things.uses,
    ),
    fights=FIGHTS,
    tabs={
        "gear": Tab(lazy("Gear"), tabs.gear, (ITS_MARKS, FIGHT), lazy("Attacks and gear")),
        "talents": Tab(lazy("Talents"), tabs.talents, (), lazy("Powers and talents")),
        "injuries": Tab(lazy("Injuries"), tabs.injuries, (), lazy("Conditions and tags")),
        "story": Tab(lazy("Story"), tabs.story, (ITS_PROSE,)),
    },
    guide=guide.STEPS,
    pages={"headquarters": Layout("vaesen/headquarters_page.html", [HOME])},
    links={"headquarters": (lazy("Headquarters"), "house")},
    house_rules=HouseRules,
    npc_form=NpcForm,
    create_npc=create_npc,
    new_thing=lambda data: blank_item(**cleaned(NewItemForm, data)),
    after_withdrawal=outcomes.after_withdrawal,
    move_clock=calendar.move_clock,
    exported=(Sheet, Item, Injury, VaesenCondition, Archetype, Headquarters, Upgrade),
    spreadsheet=SPREADSHEET,
    upgrade_tables=version_1.upgrade_tables,
    read_foreign=foundry.read,
    imports=lazy("Or Vaesen actors exported from Foundry VTT."),
)
