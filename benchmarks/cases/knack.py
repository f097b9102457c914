"""A generated Knack table, and what is timed at it."""

from benchmarks.cases import story
from benchmarks.world import Case, Request, World, cases
from campaigns.actor import url
from encounters.knack import exchanges
from rules.clock import DAY
from rules.dice import ListedDice
from rules.knack.modifiers import Setup
from sheets import cast, characters
from sheets.knack import advance, damage, healing, rolls, traits
from sheets.knack.models import Advance, Sheet, Wound
from sheets.knack.stakes import Stakes
from sheets.models import Prompt

SWORD = Setup("Sword")
STAND_IN = Setup("Sword", task="Spear", penalty=-2)
# The widest spread of wounds, each of which lingers for as long as a wound can.
HARDEST_DUEL = (
    "weapon_a=99&weapon_b=99&health_a=-99&health_b=-99&healer=99&tie_winner=attacker&daily_rise=1&deadly_over=999"
    "&hinders_recovery=on&retry_days=7&serious_b=5&serious_penalty=-99"
)


def duel_odds(w: World, numbers: str) -> Request:
    """The modifiers are new each time, so that no answer is remembered."""
    a, b = (w.random.randint(-99, 99) for _ in "ab")
    return Request(None, f"{url('odds-knack-duel')}?a={a}&b={b}&{numbers}")


def add_party(w: World) -> None:
    for player in w.players:
        sheet = characters.create(player, Sheet, w.words().title(), health=w.random.randint(0, 5))
        for kind, count in (("skill", 9), ("ability", 3), ("knack", 3)):
            rated = ", ".join(f"{w.words(1)}{kind[0]} {w.random.randint(-2, 7)}" for _ in range(count))
            traits.add_ratings(player, sheet.pk, kind, rated)
        traits.add_ratings(player, sheet.pk, "skill", f"Sword 4, Healing {w.random.randint(1, 8)}")
        for _ in range(4):
            traits.add_equipment(player, sheet.pk, w.words(), bonus=1, damage=w.random.randint(0, 3))
        w.sheets.append(sheet)


def add_npcs(w: World, count: int) -> None:
    w.npcs += [
        cast.create_npc(w.gm, Sheet, w.words().title(), quick=True, combat=4, hidden=False) for _ in range(count)
    ]


def play(w: World) -> None:
    for player, sheet in [*zip(w.players, w.sheets, strict=True)] * 5:
        rolls.roll_test(player, sheet.pk, SWORD, Stakes(15), w.dice)


def rolled(w: World, setup: Setup = SWORD) -> int:
    return rolls.roll_test(w.player, w.sheet.pk, setup, Stakes(15), w.dice).pk


def requested(w: World) -> int:
    rolls.request_test(w.gm, [sheet.pk for sheet in w.sheets], "Sword", Stakes(15))
    return w.newest(Prompt, character=w.sheet).pk


def seeking_help(w: World) -> int:
    return rolls.ask_for_help(w.players[1], w.sheets[1].pk, SWORD, Stakes(15)).pk


def wounded(w: World, count: int = 1) -> int:
    for sheet in w.sheets[:count]:
        damage.deal_damage(w.gm, sheet.pk, w.random.randint(10, 35), "", ListedDice([1, 1]))
    return w.sheet.pk


def wound(w: World) -> int:
    wounded(w)
    return w.set(w.newest(Wound), try_at=0).pk


def advance_by(w: World, days: int) -> Request:
    wounded(w, 6)
    return w.act("knack:advance", gm=True, days=days, throw_all=True)


def paused(w: World) -> Advance:
    wounded(w)
    return advance.advance_clock(w.gm, DAY, w.dice)


def answer_day(w: World) -> Request:
    paused(w)
    return w.act("knack:answer-day", w.prompt("play_day"))


def face_death(w: World) -> Request:
    damage.call_death_test(w.gm, w.sheet.pk, w.dice)
    return w.act("knack:answer-health", w.prompt("face_death"))


def wounded_sheet(w: World) -> Request:
    healing.choose_healer(w.player, wounded(w), w.sheets[1].pk)
    return w.open("sheet", w.sheet.pk)


def resolve(w: World) -> Request:
    exchanges.pair(w.gm, w.foes[0].pk, w.foes[1].character_id)
    return w.act("knack:exchanges", gm=True)


TRAYS = {
    "Open a wounded sheet, with six forecasts": wounded_sheet,
    "Forecast a duel": lambda w: duel_odds(w, "health_a=3&health_b=2&weapon_a=2&healer=6"),
    "Forecast a duel, with the hardest numbers": lambda w: duel_odds(w, HARDEST_DUEL),
    "Open the wound odds": lambda w: Request(None, f"{url('odds-knack-wound')}?level={w.random.randint(0, 30)}"),
    "Open the tray": lambda w: w.ask("knack:setup", w.sheet.pk, skill="Sword", resistance=15),
    "Open the tray for a request": lambda w: w.ask("knack:prompt", requested(w)),
    "Open real dice": lambda w: w.ask("knack:roll-real", w.sheet.pk, skill="Sword"),
    "Open real dice for Health": lambda w: w.ask("knack:health-real", w.sheet.pk),
    "Open real dice for healing": lambda w: w.ask("knack:heal-real", wound(w)),
    "Open all skills": lambda w: w.ask("knack:skills", w.sheet.pk, gm=True),
    "Open Damage and death": lambda w: w.ask("knack:harm", wounded(w), gm=True),
    "Open Ask for a test": lambda w: w.ask("knack:request-tray", gm=True),
    "Open the clock": lambda w: w.ask("knack:clock", gm=True),
}
ACTIONS = {
    "A whole exchange of combat": lambda w: w.act(
        "knack:roll", w.sheet.pk, skill="Sword", opponent=w.npcs[0].pk, combat=True
    ),
    "Roll Health": lambda w: w.act("knack:health", w.sheet.pk),
    "Cement a skill": lambda w: w.act("knack:cement", rolled(w, STAND_IN)),
    "Set a stand-in's penalty": lambda w: w.act("knack:penalty", rolled(w, STAND_IN), gm=True, penalty=-1),
    "Set it before the roll": lambda w: w.act("knack:impose-penalty", requested(w), gm=True, penalty=-1),
    "Save a resistance": lambda w: w.act("add-entry", "resistance", gm=True, name=w.words()),
    "Add a modifier": lambda w: w.act("knack:adjust", rolled(w), **{"c0-value": 2}),
    "Change the resistance": lambda w: w.act("knack:resistance", rolled(w), resistance=9),
    "Assist": lambda w: w.act("knack:assist", seeking_help(w), w.sheet.pk),
    "Add an NPC assistant": lambda w: w.act("knack:add-assistant", seeking_help(w), gm=True, name="Boy", rating=2),
    "Ask six for a test": lambda w: w.act("knack:request", gm=True, skill="Sword", sheets=[s.pk for s in w.sheets]),
    "Impose a modifier": lambda w: w.act("knack:impose", requested(w), gm=True, **{"c0-value": -2}),
    "Give an NPC a full sheet": lambda w: w.act("knack:flesh-out", w.npcs[0].pk, gm=True),
    "Answer a request": lambda w: w.act("knack:answer", requested(w)),
    "Add skills": lambda w: w.act("knack:add-ratings", w.sheet.pk, kind="skill", text="Ride 3, Swim 2"),
    "Add equipment": lambda w: w.act("knack:add-equipment", w.sheet.pk, name=w.words()),
    "Deal damage": lambda w: w.act("knack:damage", w.sheet.pk, gm=True, rating=25),
    "Call a Death test": lambda w: w.act("knack:death-test", w.sheet.pk, gm=True),
    "Face death": face_death,
    "Declare a death": lambda w: w.act("knack:dead", w.sheet.pk, gm=True, on=True),
    "Put an NPC down": lambda w: w.act("knack:down", w.npcs[0].pk, gm=True, on=True),
    "Choose a healer": lambda w: w.act("knack:healer", wounded(w), healer=w.sheets[1].pk),
    "Wait for a healer": lambda w: w.act("knack:waits", wounded(w), on=True),
    "Try to recover": lambda w: w.act("knack:heal", wound(w)),
    "Heal with no test": lambda w: w.act("knack:healed", wound(w), gm=True),
    "Advance an hour": lambda w: w.act("knack:advance", gm=True, hours=1),
    "Advance a day, six wounded": lambda w: advance_by(w, 1),
    "Advance a year, six wounded": lambda w: advance_by(w, 365),
    "Throw a day's tests": answer_day,
    "Throw them all": lambda w: w.act("knack:throw-the-rest", paused(w).card_id, gm=True),
}
IN_A_FIGHT = {
    "Take on an opponent": lambda w: w.act("knack:pair", w.combatant(), pick=w.foes[0].character_id),
    "Open the tray against one": lambda w: w.ask("knack:setup-against", w.sheet.pk, w.foes[0].character_id),
    "Strike": lambda w: w.act("knack:strike", w.sheet.pk, w.foes[0].character_id),
    "Move earlier": lambda w: w.act("knack:earlier", w.foes[0].pk, gm=True),
    "Move later": lambda w: w.act("knack:later", w.foes[0].pk, gm=True),
    "Resolve an NPC exchange": resolve,
}


def succeed(w: World) -> int:
    return rolls.roll_test(w.player, w.sheet.pk, Setup(), Stakes(-20), w.dice).pk


CASES = [
    *story.on_a_roll(succeed),
    Case("A roll reaching six viewers", lambda w: w.act("knack:roll", w.sheet.pk, skill="Sword"), 5, viewers=True),
    *cases(TRAYS | ACTIONS),
    *cases(IN_A_FIGHT, foes=6),
]
