"""A generated Vaesen table, and what is timed at it."""

from benchmarks.cases import story
from benchmarks.world import Case, Request, World, cases
from encounters.vaesen import attacks, moves
from encounters.vaesen.models import Attack
from rules.vaesen.pool import Setup
from rules.vaesen.skills import ATTRIBUTES, SKILLS, TESTS
from rules.vaesen.throws import CountedSixes
from sheets import characters
from sheets.models import Prompt
from sheets.vaesen import headquarters, items, opposed, outcomes, rolls
from sheets.vaesen.models import Harm, Injury, Item, Roll, Sheet
from sheets.vaesen.stakes import Stakes
from story import running
from story.vaesen import beginning, ending

PLAIN, OUTMATCHED = Stakes(), Stakes("mutual", stranger_dice=100)


def ratings(w: World) -> dict[str, int]:
    return {key: w.random.randint(2, 5) for key in ATTRIBUTES} | {key: w.random.randint(0, 3) for key in SKILLS}


def add_party(w: World) -> None:
    for player in w.players:
        story = {field: w.words(12) for field in Sheet.STORY}
        sheet = characters.create(player, Sheet, w.words().title(), xp=5, **ratings(w), **story)
        for kind in ("talent", "talent", "weapon", "weapon", "armour", "gear", "gear", "gear"):
            items.add_item(player, sheet.pk, kind, w.words(), bonus=1, skills=w.random.sample(list(SKILLS), 2))
        w.sheets.append(sheet)


def add_npcs(w: World, count: int) -> None:
    w.npcs += [characters.create(w.gm, Sheet, w.words().title(), npc=True, **ratings(w)) for _ in range(count)]


def plan_from_library(w: World) -> Request:
    return at_home(w, w.act("vaesen:plan-from-library", pick=w.shelve("upgrade").pk))


def roll_on_injuries(w: World) -> Request:
    w.shelve("physical-injury", d66="11")
    return w.act("roll-d66", "physical-injury", gm=True)


def reorder(w: World) -> Request:
    vaesen = characters.create(w.gm, Sheet, w.words(), npc=True, is_vaesen=True)
    first, second = (items.add_item(w.gm, vaesen.pk, "row", name, bonus=-1) for name in ("Wary", "Fading"))
    return w.act("vaesen:reorder", first.pk, second.pk, gm=True)


def play(w: World) -> None:
    """Fill the top of the log with the costliest thing to draw: rolls."""
    for player, sheet in [*zip(w.players, w.sheets, strict=True)] * 5:
        rolls.roll_test(player, sheet.pk, Setup(w.random.choice(list(SKILLS.values()))), Stakes(), w.dice)


def roll(w: World) -> Request:
    return w.act("vaesen:roll", w.sheet.pk, test=w.random.choice(list(SKILLS)))


def rolled(w: World, test: str = "agility", sixes: int = 0, stakes: Stakes = PLAIN, seat: int = 0) -> int:
    setup = Setup(TESTS[test], modifier=4)
    return rolls.roll_test(w.players[seat], w.sheets[seat].pk, setup, stakes, CountedSixes(sixes)).pk


def requested(w: World, stakes: Stakes = PLAIN) -> int:
    rolls.request_test(w.gm, [sheet.pk for sheet in w.sheets], SKILLS["vigilance"], stakes)
    return w.newest(Prompt, character=w.sheet).pk


def seeking_help(w: World) -> int:
    return rolls.ask_for_help(w.players[1], w.sheets[1].pk, Setup(SKILLS["stealth"]), Stakes()).pk


def helper(w: World) -> int:
    return rolls.give_help(w.player, seeking_help(w), w.sheet.pk).pk


def give(w: World) -> Request:
    return w.act("vaesen:give", rolled(w, sixes=2), pick=rolled(w, seat=1))


def healing(w: World, purpose: str = "") -> int:
    for sheet in w.sheets[1:4]:
        w.set(sheet, wounded=True)
    return rolled(w, "medicine", 2, Stakes(purpose))


def recovering(w: World) -> int:
    items.add_item(w.player, w.sheet.pk, "injury", w.words(), bonus=-1, skills=["agility"])
    return rolled(w, next(key for key in TESTS if key.startswith("recover")), 1)


def proposed(w: World) -> int:
    opposed.propose(w.players[1], w.sheets[1].pk, Setup(SKILLS["manipulation"]), Stakes("mutual", opponent=w.sheet.pk))
    return w.prompt("approve_goal")


def failing(w: World) -> int:
    rolled(w, "force", stakes=Stakes("endure"))
    return w.prompt("push_or_accept")


def swap(w: World) -> Request:
    outcomes.stand(w.player, failing(w), w.dice)
    return w.act("vaesen:swap", w.newest(Harm).pk, "exhausted", "wounded")


def breaking(w: World) -> int:
    w.set(w.sheet, exhausted=True, battered=True, wounded=True)
    outcomes.stand(w.player, failing(w), w.dice)
    return w.prompt("throw_injury")


def add_thing(w: World) -> Request:
    lens = items.add_item(w.player, w.sheet.pk, "gear", w.words(), bonus=1, skills=["stealth"])
    thrown = rolls.roll_test(w.player, w.sheet.pk, Setup(SKILLS["stealth"]), PLAIN, w.dice)
    return w.act("vaesen:add-thing", thrown.pk, lens.pk)


def helped_attack(w: World) -> Request:
    stakes = attacks.stakes_of(None, w.foes[0].sheet.pk)
    prompt = attacks.ATTACKS.ask_for_help(w.player, w.sheet.pk, Setup(SKILLS["force"]), stakes)
    return w.act("vaesen:answer-attack", prompt.pk)


def allow(w: World) -> Request:
    w.set(w.sheet, physically_broken=True)
    return w.act("vaesen:allow", rolled(w), gm=True)


def tell(w: World) -> Request:
    answered = rolls.answer(w.player, requested(w, Stakes(hidden=True)), None, w.dice)
    return w.act("vaesen:tell", answered.pk, gm=True)


def upgrade(w: World) -> int:
    w.set(headquarters.establish(w.player, w.words()), points=9)
    return [headquarters.plan(w.player, w.words(), "facility", 2) for _ in range(4)][-1].pk


def at_home(w: World, request: Request) -> Request:
    upgrade(w)
    return request


def hit(w: World) -> int:
    attacks.attack(w.player, w.sheet.pk, None, w.foes[0].sheet.pk, Setup(SKILLS["force"]), CountedSixes(2))
    return w.newest(Attack).pk


def attacked(w: World) -> int:
    attacks.attack(w.gm, w.foes[0].sheet.pk, None, w.sheet.pk, Setup(SKILLS["force"]), CountedSixes(2))
    return w.prompt("defend")


def held(w: World) -> int:
    return w.set(w.sheet, held_by_id=w.foes[0].sheet.pk).pk


def fleeing(w: World) -> Roll:
    return moves.flee(w.player, w.sheet.pk, CountedSixes(2))


def asked_for_advantage(w: World) -> int:
    running.start(w.gm, story.prepared(w).mystery, beginning.ask_for_advantages)
    return w.newest(Prompt, character=w.sheet).pk


def asked_for_xp(w: World) -> int:
    ending.ask(w.gm)
    return w.newest(Prompt, character=w.sheet).pk


def for_sale(w: World) -> int:
    w.set(w.sheet, capital=3)
    return w.shelve(availability="1").pk


def threat(w: World) -> tuple[str, int]:
    headquarters.establish(w.gm, w.words())
    return headquarters.add_threat(w.gm, w.words()).address


TRAYS = {
    "Open the tray": lambda w: w.ask("vaesen:setup", w.sheet.pk, test="agility"),
    "Open real dice": lambda w: w.ask("vaesen:sixes", w.sheet.pk, test="agility"),
    "Open real dice for a push": lambda w: w.ask("vaesen:push-sixes", rolled(w), price="wounded"),
    "Open real dice for a request": lambda w: w.ask("vaesen:prompt-sixes", requested(w)),
    "Open the tray for a request": lambda w: w.ask("vaesen:prompt", requested(w)),
    "Open all skills": lambda w: w.ask("vaesen:skills", w.sheet.pk, gm=True),
    "Open a memento": lambda w: w.ask("vaesen:pick-memento", w.set(w.sheet, angry=True).pk),
    "Open real dice for an injury": lambda w: w.ask("vaesen:d66", w.sheet.pk, kind="mental"),
    "Open real dice when Broken": lambda w: w.ask("vaesen:injury-d66", breaking(w)),
    "Open Spend XP": lambda w: w.ask("vaesen:spend-xp", w.sheet.pk),
    "Open Give a success": lambda w: w.ask("vaesen:pick-give", rolled(w, sixes=2)),
    "Open Give a Condition": lambda w: w.ask("vaesen:pick-shake", rolled(w, "manipulation", 2)),
    "Open first aid": lambda w: w.ask("vaesen:pick-first_aid", healing(w)),
    "Open a day of care": lambda w: w.ask("vaesen:pick-care", healing(w, "care")),
    "Open recovery": lambda w: w.ask("vaesen:pick-recover", recovering(w)),
    "Open Ask for a test": lambda w: w.ask("vaesen:request-tray", gm=True),
    "Open Fear test": lambda w: w.ask("vaesen:fear-tray", gm=True),
    "Open Fear test for a foe": lambda w: w.ask("vaesen:fear-of", w.npcs[0].pk, gm=True),
    "Open End the mystery": lambda w: w.ask("vaesen:xp-tray", gm=True),
    "Open the headquarters": lambda w: at_home(w, w.open("vaesen:headquarters")),
    "Open the headquarters' History": lambda w: at_home(w, w.ask("vaesen:headquarters-history")),
}
ACTIONS = {
    "Push": lambda w: w.act("vaesen:push", rolled(w), price="wounded"),
    "Add forgotten dice": lambda w: w.act("vaesen:add-dice", rolled(w), count=2),
    "Change the difficulty": lambda w: w.act("vaesen:needed", rolled(w), needed=2),
    "Allow although Broken": allow,
    "Tell the difficulty": tell,
    "Ask for help": lambda w: w.act("vaesen:roll", w.sheet.pk, test="stealth", help=True),
    "Help a friend": lambda w: w.act("vaesen:help", seeking_help(w), w.sheet.pk),
    "Step back from helping": lambda w: w.act("drop-helper", helper(w)),
    "Ask six for a test": lambda w: w.act("vaesen:request", gm=True, test="force", sheets=[s.pk for s in w.sheets]),
    "Answer a request": lambda w: w.act("vaesen:answer", requested(w)),
    "Withdraw a request": lambda w: w.act("withdraw", requested(w), gm=True),
    "An opposed test": lambda w: w.act("vaesen:roll", w.sheet.pk, test="stealth", opponent=w.npcs[0].pk),
    "Accept a failure": lambda w: w.act("vaesen:stand", failing(w)),
    "Approve a goal": lambda w: w.act("vaesen:goal", proposed(w), text=w.words()),
    "Refuse a goal": lambda w: w.act("vaesen:refuse-goal", proposed(w)),
    "Stipulate": lambda w: w.act("vaesen:stipulate", rolled(w, "manipulation", 0, OUTMATCHED), text=w.words()),
    "Do better": lambda w: w.act("vaesen:excel", rolled(w, "stealth", 2)),
    "Save a die": lambda w: w.act("vaesen:save", rolled(w, "vigilance", 2)),
    "Give a Condition": lambda w: w.act("vaesen:shake", rolled(w, "manipulation", 2), pick=w.npcs[0].pk),
    "Give a success": give,
    "Give first aid": lambda w: w.act("vaesen:first-aid", healing(w), w.sheets[1].pk, picked="wounded"),
    "Share out care": lambda w: w.act(
        "vaesen:care", healing(w, "care"), picked=[f"{sheet.pk}:wounded" for sheet in w.sheets[1:4]]
    ),
    "Settle injuries": lambda w: w.act("vaesen:recover", recovering(w), picked=w.newest(Injury).pk),
    "Swap a Condition": swap,
    "Clear Conditions": lambda w: w.act("vaesen:clear", w.set(w.sheet, angry=True).pk),
    "Throw an injury": lambda w: w.act("vaesen:roll-injury", w.sheet.pk, kind="mental"),
    "Throw an injury when Broken": lambda w: w.act("vaesen:answer-injury", breaking(w)),
    "Add a forgotten thing": add_thing,
    "Take a rebuff": lambda w: w.act("vaesen:rebuff", rolled(w, "manipulation")),
    "Use a memento": lambda w: w.act("vaesen:memento", w.set(w.sheet, angry=True).pk, picked="angry"),
    "Add gear": lambda w: w.act("vaesen:add-item", w.sheet.pk, kind="gear", name=w.words()),
    "Choose an archetype": lambda w: w.act("vaesen:archetype", w.sheet.pk, archetype="doctor"),
    "Reorder a vaesen's Conditions": reorder,
    "Add an archetype": lambda w: w.act("add-entry", "archetype", gm=True, name=w.words()),
    "Plan an upgrade from the library": plan_from_library,
    "Open the injuries": lambda w: w.open("shelf", "physical-injury", gm=True),
    "Roll on the injuries": roll_on_injuries,
    "Raise a skill": lambda w: w.act("vaesen:raise-skill", w.sheet.pk, skill="force"),
    "Learn a talent": lambda w: w.act("vaesen:learn-talent", w.sheet.pk, name=w.words()),
    "Take an Advantage": lambda w: w.act("vaesen:advantage", asked_for_advantage(w), text=w.words()),
    "Open the shop": story.after(for_sale, lambda w: w.ask("vaesen:shop", w.sheet.pk)),
    "Buy from the shop": lambda w: w.act("vaesen:purchase", w.sheet.pk, for_sale(w), capital=1),
    "Ask the XP questions": lambda w: w.act("vaesen:ask-xp", gm=True),
    "Open the XP questions": lambda w: w.ask("vaesen:xp-questions", asked_for_xp(w)),
    "Answer the XP questions": lambda w: w.act("vaesen:answer-xp", asked_for_xp(w), yes=[0, 2]),
    "Add a threat": lambda w: at_home(w, w.act("vaesen:add-threat", gm=True, name=w.words())),
    "Reveal a threat": lambda w: w.act("vaesen:discover", *threat(w), gm=True),
    "Remove the headquarters' picture": lambda w: at_home(w, w.act("vaesen:home-picture", clear="on")),
    "Next day": lambda w: w.act("vaesen:next-day", gm=True),
    "Hand out XP": lambda w: w.act("vaesen:award-xp", gm=True, **{f"{sheet.pk}-xp": 2 for sheet in w.sheets}),
    "End the mystery": lambda w: w.act("vaesen:end-mystery", gm=True),
    "Move into headquarters": lambda w: w.act("vaesen:establish", name=w.words()),
    "Plan an upgrade": lambda w: at_home(w, w.act("vaesen:plan", name=w.words(), category="contact", cost=1)),
    "Buy an upgrade": lambda w: w.act("vaesen:buy", upgrade(w)),
}
IN_A_FIGHT = {
    "Open the attack tray": lambda w: w.ask("vaesen:aim", w.sheet.pk),
    "Attack": lambda w: w.act("vaesen:attack", w.sheet.pk, target=w.foes[0].sheet.pk),
    "Attack with help": helped_attack,
    "Open Who did you hit": lambda w: w.ask("vaesen:pick-target", rolled(w, "force", 1)),
    "Make an attack of a roll": lambda w: w.act("vaesen:target", rolled(w, "force", 1), pick=w.foes[0].sheet.pk),
    "Open the defence tray": lambda w: w.ask("vaesen:defence", attacked(w), test="agility"),
    "Dodge": lambda w: w.act("vaesen:defend", attacked(w), test="agility"),
    "Open Drive back": lambda w: w.ask("vaesen:drive", hit(w), "drive"),
    "Buy an effect": lambda w: w.act("vaesen:effect", hit(w), "swap"),
    "Deal damage": lambda w: w.act("vaesen:deal", hit(w)),
    "Flee": lambda w: w.act("vaesen:flee", w.sheet.pk),
    "Open real dice to flee": lambda w: w.ask("vaesen:flee-sixes", w.sheet.pk),
    "Get away": lambda w: w.act("vaesen:get-away", fleeing(w).pk),
    "Open Outmanoeuvre": lambda w: w.ask("vaesen:pick-footwork", fleeing(w).pk),
    "Outmanoeuvre": lambda w: w.act("vaesen:footwork", fleeing(w).pk, "stress", enemy=w.foes[0].sheet.pk),
    "Break free": lambda w: w.act("vaesen:free", held(w)),
    "Open real dice to break free": lambda w: w.ask("vaesen:free-sixes", held(w)),
    "Let go": lambda w: w.act("vaesen:let-go", held(w), gm=True),
    "Pick up": lambda w: w.act("vaesen:pick-up", w.set(w.newest(Item, sheet=w.sheet), dropped=True).pk),
    "Trade cards": lambda w: w.act("vaesen:trade", w.combatant(), gm=True, pick=w.foes[0].pk),
    "Draw again": lambda w: w.act("vaesen:redraw", w.foes[0].pk, gm=True, draws="both"),
    "Move": lambda w: w.act("vaesen:move", movers=w.combatant(), zone="Far"),
    "Tick an action": lambda w: w.act("vaesen:tick", w.combatant(), query="slow=1&fast=0"),
}
CASES = [
    Case("A roll reaching six viewers", roll, 5, viewers=True),
    Case("Set a Condition", lambda w: w.act("vaesen:condition", w.sheet.pk, "angry", on=True), 2.5),
    *cases(TRAYS | ACTIONS),
    *story.on_a_roll(lambda w: rolled(w, "investigation", 2)),
    *cases(IN_A_FIGHT, foes=6),
]
