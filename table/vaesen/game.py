from campaigns.actor import Actor
from campaigns.models.library import LIBRARY
from campaigns.offers import Button
from encounters.models import FIGHT
from encounters.vaesen.models import Combatant
from rules.refusal import Refusal
from rules.vaesen import extras, stat_line
from rules.vaesen.house import Rules
from rules.vaesen.skills import SKILLS
from rules.words import _, lazy
from sheets import cast
from sheets.vaesen import calendar, outcomes
from sheets.vaesen.models import (
    Archetype,
    Headquarters,
    Injury,
    Item,
    Roll,
    Sheet,
    StartingThing,
    Threat,
    Upgrade,
    VaesenCondition,
)
from sheets.vaesen.models.group import HEADQUARTERS
from story.vaesen import beginning
from table.game import GAMES, Game, SheetPresenter, StoryRules
from table.rendering.layout import ITS_MARKS, ITS_PROSE, Layout, Region, Tab, nothing
from table.vaesen.forms import NpcForm
from table.vaesen.importing import foundry, linking, version_1
from table.vaesen.rendering import editing, guide, home, paper, sheet, tabs, things
from table.vaesen.rendering.cards import CARDS
from table.vaesen.rendering.fights import FIGHTS
from table.vaesen.rendering.stat_block import stat_block
from table.vaesen.shelves import SHELVES

HOME = Region("vaesen/headquarters.html", "home", home.home, (HEADQUARTERS, LIBRARY))


def create_npc(actor: Actor, name: str, is_vaesen: bool, numbers: str) -> Sheet:
    """A line of numbers tells by itself whether it is a vaesen's."""
    fields = stat_line.parse(numbers) if numbers else {}
    if is_vaesen and fields and not fields["is_vaesen"]:
        raise Refusal(_("A vaesen’s numbers start with Might, such as Might 7, Body Control 6, Magic 8, Fear 2/1."))
    return cast.create_npc(actor, Sheet, name, **{"is_vaesen": is_vaesen} | fields)


GAMES["vaesen"] = Game(
    slug="vaesen",
    name=lazy("Vaesen"),
    pitch=lazy("Pools of six-sided dice"),
    sheet=Sheet,
    roll=Roll,
    combatant=Combatant,
    things=(Item, Injury),
    shelves=SHELVES,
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
        uses=things.uses,
    ),
    fights=FIGHTS,
    story=StoryRules(
        one=lazy("Mystery"),
        many=lazy("Mysteries"),
        new=lazy("New mystery’s title"),
        start=lazy("Start the mystery"),
        end=lambda run_id: Button(_("End the mystery"), tray="vaesen:xp-tray", style="text"),
        clue_skills={key: SKILLS[key].label for key in extras.INQUIRIES},
        has_ritual=True,
        prepare_party=beginning.ask_for_advantages,
        refresh=calendar.refresh,
    ),
    tabs={
        "gear": Tab(lazy("Gear"), tabs.gear, (ITS_MARKS, FIGHT), lazy("Attacks and gear")),
        "talents": Tab(lazy("Talents"), tabs.talents, (), lazy("Powers and talents")),
        "injuries": Tab(lazy("Injuries"), tabs.injuries, (), lazy("Conditions and tags")),
        "story": Tab(lazy("Self"), tabs.story, (ITS_PROSE,)),
    },
    guide=guide.STEPS,
    pages={"headquarters": Layout("vaesen/headquarters_page.html", [HOME])},
    links={"headquarters": (lazy("Headquarters"), "house")},
    rules=Rules,
    npc_form=NpcForm,
    create_npc=create_npc,
    after_withdrawal=outcomes.after_withdrawal,
    move_clock=calendar.move_clock,
    exported=(Sheet, Item, Injury, VaesenCondition, Archetype, StartingThing, Headquarters, Upgrade, Threat),
    link_imports=linking.link,
    upgrade_tables=version_1.upgrade_tables,
    read_foreign=foundry.read,
    imports=lazy("Or Vaesen actors, items, roll tables, journals and adventures from Foundry VTT."),
)
