"""A generated Vaesen table, and what is timed at it."""

from benchmarks.world import Case, Request, World, words
from rules.vaesen.pool import Setup
from rules.vaesen.skills import ATTRIBUTES, SKILLS
from rules.vaesen.throws import CountedSixes
from sheets import characters
from sheets.vaesen import conditions, items, rolls
from sheets.vaesen.models import Roll, Sheet


def ratings(world: World) -> dict[str, int]:
    random = world.random
    return {key: random.randint(2, 5) for key in ATTRIBUTES} | {key: random.randint(0, 3) for key in SKILLS}


def populate(world: World, npcs: int) -> None:
    random = world.random
    for player in world.players:
        story = {field: words(random, 20) for field in Sheet.STORY}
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


CASES = [
    Case("A roll reaching six viewers", roll, 5, viewers=True),
    Case("Set a Condition", set_condition, 2.5),
    Case("Open the tray", lambda world: world.ask("vaesen:setup", world.sheet.pk, query="test=agility")),
    Case("Push", lambda world: world.act("vaesen:push", rolled(world).pk, price="wounded")),
]
