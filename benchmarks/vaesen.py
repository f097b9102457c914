"""A generated Vaesen table, and what is timed at it."""

from benchmarks.world import Case, Request, World, words
from encounters.vaesen import attacks
from encounters.vaesen.models import Attack
from rules.vaesen.pool import Setup
from rules.vaesen.skills import ATTRIBUTES, SKILLS
from rules.vaesen.throws import CountedSixes
from sheets import characters
from sheets.vaesen import calendar, conditions, items, rolls
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.stakes import Stakes


def ratings(world: World) -> dict[str, int]:
    random = world.random
    return {key: random.randint(2, 5) for key in ATTRIBUTES} | {key: random.randint(0, 3) for key in SKILLS}


def populate(world: World, npcs: int) -> None:
    random = world.random
    for player in world.players:
        story = {field: words(random, 12) for field in Sheet.STORY}
        sheet = characters.create(player, Sheet, words(random, 2).title(), **ratings(world), **story)
        for kind in ("weapon", "weapon", "armour", "gear", "gear", "gear", "talent", "talent"):
            items.add_item(player, sheet.pk, kind, words(random, 2), bonus=1, skills=random.sample(list(SKILLS), 2))
        world.sheets.append(sheet)
    for _ in range(npcs):
        world.npcs.append(characters.create(world.gm, Sheet, words(random, 2).title(), npc=True, **ratings(world)))


def play(world: World) -> None:
    """Fill the top of the log with the costliest thing to draw: rolls."""
    for player, sheet in [*zip(world.players, world.sheets, strict=True)] * 3:
        rolls.roll_test(player, sheet.pk, Setup(world.random.choice(list(SKILLS.values()))), world.dice)


def rolled(world: World, skill: str = "agility", sixes: int = 0) -> Roll:
    conditions.clear_conditions(world.gm, world.sheet.pk)
    return rolls.roll_test(world.player, world.sheet.pk, Setup(SKILLS[skill], modifier=4), CountedSixes(sixes))


def roll(world: World) -> Request:
    return world.act("vaesen:roll", world.sheet.pk, test=world.random.choice(list(SKILLS)))


def set_condition(world: World) -> Request:
    return world.act("vaesen:condition", world.sheet.pk, "angry", on=not Sheet.objects.get(pk=world.sheet.pk).angry)


def asked_for_help(world: World) -> Request:
    prompt = rolls.ask_for_help(world.players[1], world.sheets[1].pk, Setup(SKILLS["stealth"]))
    return world.act("vaesen:help", prompt.pk, world.sheet.pk)


def request(world: World) -> Request:
    return world.act("vaesen:request", gm=True, test="vigilance", sheets=[sheet.pk for sheet in world.sheets])


def opposed(world: World) -> Request:
    return world.act("vaesen:roll", world.sheet.pk, test="stealth", opponent=0, stranger="Guard", stranger_dice=4)


def give(world: World) -> Request:
    friend = rolls.roll_test(world.players[1], world.sheets[1].pk, Setup(SKILLS["agility"]), CountedSixes(0))
    return world.act("vaesen:give", rolled(world, sixes=2).pk, pick=friend.pk)


def care(world: World) -> Request:
    calendar.next_day(world.gm)
    for sheet in world.sheets[1:4]:
        conditions.set_condition(world.gm, sheet.pk, "wounded", True)
    roll = rolls.roll_test(world.player, world.sheet.pk, Setup(SKILLS["medicine"]), CountedSixes(1), Stakes("care"))
    return world.act("vaesen:care", roll.pk, picked=[f"{sheet.pk}:wounded" for sheet in world.sheets[1:4]])


def deal(world: World) -> Request:
    foe = world.foes[0].sheet
    conditions.clear_conditions(world.gm, foe.pk)
    attacks.attack(world.player, world.sheet.pk, None, foe.pk, Setup(SKILLS["force"]), CountedSixes(1))
    return world.act("vaesen:deal", Attack.objects.latest("pk").pk)


CASES = [
    Case("Attack", lambda world: world.act("vaesen:attack", world.sheet.pk, target=world.foes[0].sheet.pk), fight=6),
    Case("Deal damage", deal, fight=6),
    Case("Help a friend", asked_for_help),
    Case("Ask six for a test", request),
    Case("An opposed test", opposed),
    Case("Save a die", lambda world: world.act("vaesen:save", rolled(world, "vigilance", 2).pk)),
    Case("Give a success", give),
    Case("Share out a day of care", care),
    Case("Next day", lambda world: world.act("vaesen:next-day", gm=True)),
    Case("End the mystery", lambda world: world.act("vaesen:end-mystery", gm=True)),
    Case("Open guided creation", lambda world: world.open("guide", world.sheet.pk)),
    Case("Open the headquarters", lambda world: world.open("vaesen:headquarters")),
    Case("A roll reaching six viewers", roll, 5, viewers=True),
    Case("Set a Condition", set_condition, 2.5),
    Case("Open the tray", lambda world: world.ask("vaesen:setup", world.sheet.pk, query="test=agility")),
    Case("Push", lambda world: world.act("vaesen:push", rolled(world).pk, price="wounded")),
]
