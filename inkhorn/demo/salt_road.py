"""The Knack demo."""

from campaigns.actor import Actor
from campaigns.models import PageKind
from encounters import lineup
from encounters.knack.models import Combatant
from encounters.models import Encounter
from inkhorn.demo.table import gather
from rules.clock import HOUR
from rules.dice import ListedDice, RandomDice
from rules.knack.modifiers import Setup
from sheets import cast, characters, speaking
from sheets.knack import advance, damage, healing, rolls, traits
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes
from story import preparing

TITLE = "The Salt Road"
EMBLEMS = {"Marit Voss": "crossed-swords", "Joren Pike": "fox-head", "Edda Marsh": "candle-light"}


def play() -> None:
    gm, *players = gather(TITLE, "knack", "Marit’s player", "Joren’s player", "Edda’s player")
    marit = make(
        players[0],
        "Marit Voss",
        "Caravan guard",
        3,
        "Strong +2, Quick +1, Blunt -2",
        "Sword +5, Ride +3, Climb +2, Notice +2",
        "Horses +1, Dirty tricks +2",
    )
    joren = make(
        players[1],
        "Joren Pike",
        "Salt smuggler",
        1,
        "Quick +3, Clumsy -1",
        "Knife +3, Haggle +4, Climb +4, Ride +1, Notice +3",
        "Back roads +2",
    )
    edda = make(
        players[2],
        "Edda Marsh",
        "Barber-surgeon",
        2,
        "Clever +3, Steady +1",
        "Healing +6, Surgery +3, Ride +2, Staff +1, Notice +1",
        "Field dressings +2",
    )
    traits.add_equipment(players[0], marit.pk, "Her mother’s sabre", bonus=1, damage=3)
    traits.add_equipment(players[1], joren.pk, "Gutting knife", damage=1)
    traits.add_equipment(players[2], edda.pk, "Silver instruments", bonus=2)
    bandit = cast.create_npc(
        gm, Sheet, "Toll bandit", emblem="bandit", quick=True, combat=4, health=1, description="Salt-burned, and bored."
    )
    cast.reveal(gm, Sheet, bandit.pk, True)

    tending = Setup("Healing", "Clever", "Field dressings", gear=["Silver instruments"])
    rolls.roll_test(players[2], edda.pk, tending, Stakes(15, note="The lame mule"), ListedDice([4, 2]))
    damage.deal_damage(gm, joren.pk, 19, "Fall from the wagon", ListedDice([2, 4]))
    healing.choose_healer(players[1], joren.pk, edda.pk)
    advance.advance_clock(gm, 2 * HOUR, ListedDice([5, 6]), throw_all=True)
    speaking.say(gm, "A chain hangs across the causeway. Someone steps out of the toll hut.")
    sabre = Setup("Sword", "Strong", "Dirty tricks", gear=["Her mother’s sabre"])
    rolls.roll_test(
        players[0], marit.pk, sabre, Stakes(opponent=bandit.pk, combat=True), ListedDice([3, 5, 6, 5, 10, 2, 4])
    )
    ambush = lineup.prepare(gm, Combatant, "Ambush on the causeway")
    lineup.add(gm, Combatant, ambush.pk, bandit.pk, RandomDice(), count=3)
    prepare_adventure(gm, bandit, ambush)
    driving = Setup("Ride", second="Horses", task="Drive Carriage", penalty=-2)
    rolls.roll_test(players[0], marit.pk, driving, Stakes(15, note="Through the chain"), ListedDice([10, 4, 7]))


def prepare_adventure(gm: Actor, bandit: Sheet, ambush: Encounter) -> None:
    """It is left for the visitor to start."""
    adventure = preparing.add_mystery(gm, "The chain across the road", "Who is taking a toll where none was ever due?")
    text = "> Salt pans on either hand, and a new hut.\n\n::: secret\nThe bandits are unpaid soldiers.\n:::"
    causeway = preparing.add_page(gm, adventure.pk, PageKind.PLACE, "The causeway", text)
    preparing.add_page(
        gm, causeway.pk, PageKind.CLUE, "Army buttons", "Every coat has had its buttons cut off, but one."
    )
    for part in (bandit, ambush):
        preparing.add_part(gm, causeway.pk, part)


def make(player: Actor, name: str, concept: str, health: int, abilities: str, skills: str, knacks: str) -> Sheet:
    sheet = characters.create(player, Sheet, name, concept=concept, health=health, emblem=EMBLEMS[name])
    for kind, text in (("ability", abilities), ("skill", skills), ("knack", knacks)):
        traits.add_ratings(player, sheet.pk, kind, text)
    return sheet
