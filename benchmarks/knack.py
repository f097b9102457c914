"""A generated Knack table, and what is timed at it."""

from collections.abc import Callable

from benchmarks.world import Case, Request, World, words
from rules.dice import ListedDice
from rules.knack.modifiers import Setup
from sheets import cast, characters
from sheets.knack import damage, healing, rolls, traits
from sheets.knack.models import Sheet, Wound
from sheets.knack.stakes import Stakes


def populate(world: World, npcs: int) -> None:
    random = world.random
    for player in world.players:
        sheet = characters.create(player, Sheet, words(random, 2).title(), health=random.randint(0, 5))
        for kind, count in (("skill", 9), ("ability", 3), ("knack", 3)):
            rated = ", ".join(f"{words(random, 1)}{kind[0]} {random.randint(-2, 7)}" for _ in range(count))
            traits.add_ratings(player, sheet.pk, kind, rated)
        traits.add_ratings(player, sheet.pk, "skill", f"Sword 4, Healing {random.randint(1, 8)}")
        for _ in range(4):
            traits.add_equipment(player, sheet.pk, words(random, 2), bonus=1, damage=random.randint(0, 3))
        world.sheets.append(sheet)
    for _ in range(npcs):
        world.npcs.append(
            cast.create_npc(world.gm, Sheet, words(random, 2).title(), quick=True, combat=4, hidden=False)
        )


def mend(world: World) -> None:
    Wound.objects.of(world.gm).update(removed=True)
    Sheet.objects.of(world.gm).update(dead=False, down=False)


def play(world: World) -> None:
    mend(world)
    for player, sheet in [*zip(world.players, world.sheets, strict=True)] * 3:
        rolls.roll_test(player, sheet.pk, Setup("Sword"), Stakes(15), world.dice)


def combat(world: World) -> Request:
    mend(world)
    return world.act("knack:roll", world.sheet.pk, skill="Sword", opponent=world.npcs[0].pk, combat="true")


def wound(world: World, sheets: list[Sheet]) -> None:
    mend(world)
    for sheet in sheets:
        damage.deal_damage(world.gm, sheet.pk, world.random.randint(10, 35), "", ListedDice([1, 1]))


def advance(days: int) -> Callable[[World], Request]:
    def prepare(world: World) -> Request:
        wound(world, world.sheets)
        return world.act("knack:advance", gm=True, days=days, throw_all="true")

    return prepare


def wounded_sheet(world: World) -> Request:
    wound(world, [world.sheet])
    healing.choose_healer(world.player, world.sheet.pk, world.sheets[1].pk)
    return world.open("sheet", world.sheet.pk)


CASES = [
    Case(
        "A roll reaching six viewers",
        lambda world: world.act("knack:roll", world.sheet.pk, skill="Sword"),
        5,
        viewers=True,
    ),
    Case("Open the tray", lambda world: world.ask("knack:setup", world.sheet.pk, query="skill=Sword&resistance=15")),
    Case("A whole exchange of combat", combat),
    Case("Open a wounded sheet, with six forecasts", wounded_sheet),
    Case("Advance a day, six wounded", advance(1)),
    Case("Advance a year, six wounded", advance(365)),
]
