"""Health tests: against damage, against death, and on their own."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.knack import harm, wounds
from rules.knack.modifiers import HEALTH
from rules.refusal import Refusal
from rules.terms import Term, spell_out, total
from rules.words import _
from sheets import cast, prompts
from sheets.knack.models import Roll, Sheet, Wound
from sheets.knack.stakes import Stakes
from sheets.knack.throwing import throw


def check_alive(sheet: Sheet) -> Sheet:
    if sheet.dead:
        raise Refusal(_("{who} is dead.", who=sheet.name))
    return sheet


def roll_health(actor: Actor, sheet_id: int, stakes: Stakes, dice: Dice) -> Roll:
    with record(actor, "test", undo=Undo.GM) as change:
        sheet = check_alive(change.own(Sheet, sheet_id))
        change.say(_("{who} rolled {test}", who=sheet.known_as, test=HEALTH), sheet.roll_audience(stakes.secret))
        return throw(change, sheet, HEALTH, sheet.health_terms(), dice, resistance=stakes.resistance)


def deal_damage(actor: Actor, sheet_id: int, rating: int, cause: str, dice: Dice) -> Entry:
    with record(actor, "test", undo=Undo.GM) as change:
        change.actor.require_gm()
        sheet = check_alive(change.load(Sheet, sheet_id))
        change.entry.data = {"title": _("{who} takes damage", who=sheet.known_as)}
        change.say(change.entry.data["title"], cast.audience_of(sheet))
        inflict(change, sheet, [Term(cause or _("The GM’s call"), rating)], dice)
    return change.entry


def inflict(change: Change, sheet: Sheet, damage: list[Term], dice: Dice, *, ask: bool = False) -> None:
    if ask or prompts.throws_real_dice(sheet):
        prompts.ask(change, sheet, "health", _("Health against {n}", n=total(damage)), damage=damage)
    else:
        withstand(change, sheet, damage, dice)


def withstand(change: Change, sheet: Sheet, damage: list[Term], dice: Dice) -> Roll:
    note = _("Damage Rating {n}: {terms}", n=total(damage), terms=spell_out(damage))
    roll = throw(change, sheet, HEALTH, sheet.health_terms(), dice, role="health", resistance=total(damage), note=note)
    level = harm.wound_level(total(damage), roll.total, sheet.serious_wounds())
    if level is None:
        roll.remark(_("{who} shrugs it off.", who=roll.who))
    elif sheet.npc:
        roll.remark(_("{who} is down.", who=roll.who))
    else:
        roll.remark(describe_wound(sheet, level))
    if level is not None:
        take_wound(change, sheet, level)
    return roll


def describe_wound(sheet: Sheet, level: int) -> str:
    sentences = [_("{who} is incapacitated, at Wound Level {n}.", who=sheet.short_name, n=level)]
    if earlier := sheet.serious_wounds():
        sentences.append(_("That counts +{n} from earlier wounds.", n=earlier * harm.SERIOUS_LEVELS))
    if level > harm.SERIOUS_OVER:
        sentences.append(_("It is Serious, and may kill.") if level > harm.DEADLY_OVER else _("It is a Serious Wound."))
    return " ".join(sentences)


def take_wound(change: Change, sheet: Sheet, level: int) -> None:
    if sheet.quick:
        sheet.down = True
        return
    wound = Wound(sheet=sheet, taken_at=change.campaign.clock)
    wound.state = wounds.Wound.fresh(level, change.campaign.clock)
    sheet.waits = False
    sheet.wounds.append(change.add(wound))


def call_death_test(actor: Actor, sheet_id: int, dice: Dice) -> Entry:
    """The GM's call, which is apart from the daily test."""
    with record(actor, "test", undo=Undo.GM) as change:
        change.actor.require_gm()
        sheet = check_alive(change.load(Sheet, sheet_id))
        change.entry.data = {"title": _("{who} faces death", who=sheet.known_as)}
        change.say(change.entry.data["title"], cast.audience_of(sheet))
        if sheet.player_id or prompts.throws_real_dice(sheet):
            prompts.ask(change, sheet, "death", _("Death test"))
        else:
            face_death(change, sheet, dice)
    return change.entry


def face_death(change: Change, sheet: Sheet, dice: Dice) -> Roll:
    roll = throw(
        change, sheet, _("Death test"), sheet.health_terms(), dice, role="health", resistance=harm.DEATH_RESISTANCE
    )
    sheet.dead = not roll.passed
    roll.remark(_("{who} dies.", who=roll.who) if sheet.dead else _("{who} holds on.", who=roll.who))
    return roll


def answer(actor: Actor, prompt_id: int, dice: Dice) -> Roll:
    with record(actor, "answered", undo=Undo.GM) as change:
        prompt = prompts.answer(change, prompt_id, "health", "death")
        sheet = check_alive(change.load(Sheet, prompt.character_id))
        change.say(_("{who} rolled {test}", who=sheet.known_as, test=HEALTH))
        if prompt.kind == "death":
            return face_death(change, sheet, dice)
        return withstand(change, sheet, [Term(*term) for term in prompt.data["damage"]], dice)


def declare(actor: Actor, sheet_id: int, state: str, on: bool) -> Entry:
    """The GM's word that someone is "dead", or that a quick NPC is "down"."""
    with record(actor, "declared", undo=Undo.GM) as change:
        change.actor.require_gm()
        sheet = change.load(Sheet, sheet_id)
        if state == "dead" and sheet.dead and not on:
            resume_wounds(change, sheet)
        setattr(sheet, state, on)
        texts = {
            ("dead", True): _("{who} is dead", who=sheet.short_name),
            ("dead", False): _("{who} is alive after all", who=sheet.short_name),
            ("down", True): _("{who} is down", who=sheet.short_name),
            ("down", False): _("{who} is up again", who=sheet.short_name),
        }
        change.say(texts[state, on], sheet.audience("name"))
    return change.entry


def resume_wounds(change: Change, sheet: Sheet) -> None:
    """The days spent dead are not played out: open wounds carry on from now, at the level they had."""
    for wound in sheet.open_wounds:
        change.track(wound).state = wounds.Wound.fresh(wound.level, change.campaign.clock)
