"""The Vaesen demo."""

from campaigns import edits, journal, tables
from campaigns.actor import Actor
from campaigns.models import Handout, JournalPage, RollTable
from encounters import lineup, rounds
from encounters.models import Encounter
from encounters.vaesen import moves
from encounters.vaesen.models import Combatant
from inkhorn.demo import debt
from inkhorn.demo.table import gather
from rules.dice import ListedDice, RandomDice
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from sheets import cast, characters, prompts, shelving, speaking
from sheets.models import Prompt
from sheets.vaesen import calendar, conditions, headquarters, items, outcomes, pushing, rolls, spending
from sheets.vaesen.models import Sheet
from sheets.vaesen.stakes import Stakes
from story import clues, nights, running
from story.models import Step
from story.vaesen import beginning
from table.vaesen.shelves import SHELVES

TITLE = "The Ferryman's Debt"
LIBRARY = [
    ("gear", {"name": "Storm lantern", "dice": "1", "skills": "Vigilance", "note": "At night.", "availability": "1"}),
    ("gear", {"name": "Tide tables", "dice": "1", "skills": "Learning", "availability": "2"}),
    ("weapon", {"name": "Eel spear", "dice": "2", "damage": "2", "availability": "2"}),
    ("talent", {"name": "Sea legs", "dice": "1", "skills": "Agility", "note": "On a deck."}),
    ("talent", {"name": "Weather eye", "dice": "2", "skills": "Vigilance", "uses": "1 per day"}),
    ("physical-injury", {"name": "Wrenched knee", "dice": "-1", "skills": "Agility", "d66": "11"}),
    ("creature", {"name": "Wrecker", "stats": "Physique 3, Precision 2, Force 2, Toughness 2/1"}),
]
STARTS_WITH = {"talents": "Sea legs, Weather eye", "gear": "Storm lantern, Tide tables, Eel spear"}
ON_THE_WATER = ["An oar, still warm from someone’s hands.", "A lantern that keeps its distance.", "The bell, below."]


def play() -> None:
    gm, *players = gather(TITLE, "vaesen", "Signe’s player", "Nils’s player", "Tuva’s player")
    signe = make_signe(players[0])
    nils = make_nils(players[1])
    tuva = make_tuva(players[2])
    omens = furnish(gm)
    smuggler = make_smuggler(gm)
    bell_ringer = make_bell_ringer(gm)
    pastor, widow = make_villagers(gm)
    fight = prepare_fight(gm, smuggler, bell_ringer)
    pages = debt.prepare(gm, TITLE, [smuggler, bell_ringer, pastor, widow, fight, omens])
    first_night(gm, players, pages, pastor, widow)
    nights.begin(gm, calendar.refresh)
    running.set_scene(gm, pages["The toll house"].pk)
    speaking.say(gm, "The ferry is back at the jetty, wet to the rail, and nobody is aboard.")
    watch = Setup(SKILLS["vigilance"])
    roll = rolls.roll_test(players[1], nils.pk, watch, Stakes(note="Watching the reeds"), ListedDice([2, 3, 4, 1]))
    pushing.push(players[1], roll.pk, "frightened", ListedDice([6, 3, 6, 1]))
    spending.save_die(players[1], roll.pk)
    conditions.set_condition(gm, tuva.pk, "exhausted", True)
    conditions.set_condition(gm, tuva.pk, "battered", True)
    search = Setup(SKILLS["investigation"])
    rolls.roll_test(players[0], signe.pk, search, Stakes(note="The toll box"), ListedDice([2, 5, 6, 3, 4, 4, 1]))
    rounds.start(gm, Combatant, fight.pk, ListedDice([9, 4, 2, 3, 4]))  # Places in the deck: cards 9, 4, 2, 5 and 7.
    rounds.step(gm, Combatant)


def first_night(gm: Actor, players: list[Actor], pages: dict[str, JournalPage], pastor: Sheet, widow: Sheet) -> None:
    nights.begin(gm, calendar.refresh)
    running.start(gm, pages[TITLE].pk, beginning.ask_for_advantages)
    signes, *others = Prompt.objects.of(gm).order_by("pk")
    beginning.take_advantage(players[0], signes.pk, "the clerk’s trust")
    for prompt in others:
        prompts.withdraw(gm, Sheet, prompt.pk, outcomes.after_withdrawal)
    for name in ("The pastor’s letter", "Reedby church"):
        journal.show(gm, pages[name].pk)
    for villager in (pastor, widow):
        cast.reveal(gm, Sheet, villager.pk, True)
    said = speaking.say(gm, "Nobody has rung that bell since the autumn.", pastor.pk)
    nights.pin(gm, said.pk, True)
    clues.give(gm, pages["The empty coffin"].pk, signes.character_id)
    clues.tell(players[2], clues.give(gm, pages["His last words"].pk, others[1].character_id).pk)
    running.tick(gm, Step.objects.of(gm).earliest("pk").pk, True)
    journal.show(gm, pages["The toll house"].pk)
    for player in players:
        for handout in Handout.objects.controlled_by(player):
            journal.put_away(player, handout.pk)


def make_villagers(gm: Actor) -> tuple[Sheet, Sheet]:
    pastor = cast.create_npc(
        gm, Sheet, "Pastor Lind", archetype="Pastor", logic=3, empathy=3, inspiration=2, manipulation=2,
        description="Thin, sleepless, and too quick to smile.", emblem="open-book",
    )  # fmt: skip
    widow = cast.create_npc(
        gm, Sheet, "Widow Öhlén", archetype="The ferryman’s wife", empathy=4, observation=2,
        description="She still sets the table for two.", emblem="candle-light",
    )  # fmt: skip
    return pastor, widow


def prepare_fight(gm: Actor, smuggler: Sheet, bell_ringer: Sheet) -> Encounter:
    encounter = lineup.prepare(gm, Combatant, "On the jetty", "Boathouse, Shore, Jetty, Shallows")
    signe, nils, _tuva = Combatant.objects.filter(encounter=encounter).order_by("number")
    first, second = lineup.add(gm, Combatant, encounter.pk, smuggler.pk, RandomDice(), count=2)
    (lurker,) = lineup.add(gm, Combatant, encounter.pk, bell_ringer.pk, RandomDice(), lurks=True)
    moves.move(gm, [signe.pk, nils.pk], "Shore")
    moves.move(gm, [first.pk, second.pk], "Jetty")
    moves.move(gm, [lurker.pk], "Shallows")
    return encounter


def make_signe(player: Actor) -> Sheet:
    sheet = characters.create(
        player, Sheet, "Signe Dahl", archetype="Doctor", age="41", resources=4, xp=3,
        physique=2, precision=4, logic=5, empathy=3,
        agility=1, medicine=3, stealth=1, investigation=2, learning=2, vigilance=1, inspiration=1, observation=1,
        motivation="No more death certificates that say “cause unknown”.",
        trauma="A drowned boy sat up on her table and asked for his mother.",
        dark_secret="She signed the ferryman’s certificate without seeing a body.",
        memento="Her father’s ear trumpet.",
        relationships="Nils: steady, until he is not.\nTuva: a fraud, and usually right.",
        emblem="stethoscope", archetype_key="doctor",
    )  # fmt: skip
    items.add_item(player, sheet.pk, "weapon", "Walking stick", bonus=1)
    items.add_item(player, sheet.pk, "gear", "Oil lamp", bonus=1, skills=["investigation"], note="In the dark.")
    items.add_item(player, sheet.pk, "talent", "Bedside calm", bonus=2, skills=["inspiration"], note="With a patient.")
    return sheet


def make_nils(player: Actor) -> Sheet:
    sheet = characters.create(
        player, Sheet, "Nils Öberg", archetype="Hunter", age="34", resources=2,
        physique=4, precision=4, logic=3, empathy=3,
        agility=2, close_combat=2, force=2, ranged_combat=3, stealth=2, vigilance=1,
        motivation="Something took his dogs, and he means to meet it.",
        dark_secret="He has rowed for the smugglers.",
        emblem="stag-head", archetype_key="hunter",
    )  # fmt: skip
    items.add_item(player, sheet.pk, "weapon", "Rifle", skill="ranged_combat", bonus=1, damage=2, nearest=1, farthest=3)
    items.add_item(player, sheet.pk, "armour", "Elk-hide coat", protection=2, penalty=1)
    return sheet


def make_tuva(player: Actor) -> Sheet:
    sheet = characters.create(
        player, Sheet, "Tuva Rask", archetype="Occultist", age="23", resources=1,
        physique=3, precision=5, logic=3, empathy=4,
        stealth=3, learning=2, vigilance=1, manipulation=2, observation=1, agility=1,
        motivation="To hear one true voice at a séance.",
        dark_secret="She rang the bell first.",
        emblem="raven", archetype_key="occultist",
    )  # fmt: skip
    items.add_item(player, sheet.pk, "gear", "Felt slippers", bonus=1, skills=["stealth"], note="Indoors.")
    items.add_item(player, sheet.pk, "gear", "A pouch of salt")
    return sheet


def make_smuggler(gm: Actor) -> Sheet:
    sheet = cast.create_npc(
        gm, Sheet, "Smuggler", archetype="Boatman", physique=3, precision=3, close_combat=2, agility=1, vigilance=1,
        physical_toughness=2, description="Tar on his hands, and wax in his ears.",
        emblem="bandit",
    )  # fmt: skip
    items.add_item(gm, sheet.pk, "weapon", "Boat hook", bonus=1)
    return sheet


def make_bell_ringer(gm: Actor) -> Sheet:
    sheet = cast.create_npc(
        gm, Sheet, "The Bell-ringer", is_vaesen=True, might=7, body_control=6, magic=8, manipulation=5,
        fear_first=2, fear_later=1, description="A tall shape in the shallows, with a rope that goes down and down.",
        ritual="Pay the ferryman’s last fare, at the far shore, before the third stroke.",
        secret="It rings for whoever owes the river, and cannot count past one.",
        emblem="ghost",
    )  # fmt: skip
    items.add_item(gm, sheet.pk, "weapon", "Wet rope", skill="might", damage=2, farthest=1)
    items.add_item(gm, sheet.pk, "power", "The toll", note="All who hear it walk one zone nearer.")
    for name, dice in (("Off the beat", -1), ("Clanging", 2), ("Cracked", -2), ("Silent", 0)):
        items.add_item(gm, sheet.pk, "row", name, bonus=dice)
    return sheet


def furnish(gm: Actor) -> RollTable:
    page = journal.add_page(gm, "To do", "- [x] Ask the pastor about the bell\n- [ ] Search [[The toll house]]")
    journal.share(gm, page.pk, True)
    home = headquarters.establish(gm, "The old pilot station")
    edits.edit(gm, type(home), home.pk, "points", 5)
    headquarters.plan(gm, "A dry infirmary", "facility", 4)
    headquarters.add_threat(gm, "The harbour board wants it back")
    return fill_library(gm)


def fill_library(gm: Actor) -> RollTable:
    shelves = {shelf.key: shelf for shelf in SHELVES}
    for key, cells in LIBRARY:
        shelving.add(gm, shelves[key], cells)
    pilot = shelving.add(gm, shelves["archetype"], {"name": "Harbour pilot", "skills": "Vigilance"})
    for column in shelves["archetype"].columns:
        if column.key in STARTS_WITH:
            shelving.set_cell(gm, SHELVES, shelves["archetype"], pilot.pk, column, STARTS_WITH[column.key], None)
    omens = shelving.add(gm, shelves["table"], {"name": "Out on the water"})
    for result in ON_THE_WATER:
        tables.add_result(gm, omens.pk, result)
    return RollTable.objects.get(pk=omens.pk)
