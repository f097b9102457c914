"""Health tests: against damage, against death, and on their own."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named, Plain
from rules.knack import harm, sources, wounds
from rules.knack.modifiers import HEALTH
from rules.refusal import Refusal
from rules.terms import Term, spell_out, total
from rules.words import _, lazy
from sheets import cast, prompts
from sheets.answers import check_answer
from sheets.contents import SeveralRolls, SingleTest
from sheets.knack.models import Purpose, Roll, Sheet, Wound
from sheets.knack.questions import FaceDeath, ThrowHealth
from sheets.knack.stakes import Stakes
from sheets.knack.throwing import throw
from sheets.lifecycle import Rolled
from sheets.questions import Question

DECLARATIONS = {
    ("dead", True): lazy("{who} is dead"),
    ("dead", False): lazy("{who} is alive after all"),
    ("down", True): lazy("{who} is down"),
    ("down", False): lazy("{who} is up again"),
}


class TookDamage(Fact, tag="knack.took_damage"):
    who: Named
    wording = lazy("{who} takes damage")


class DamageRating(Fact, tag="knack.damage_rating"):
    terms: list[Term]

    def sentence(self) -> str:
        return _("Damage Rating {n}: {terms}", n=total(self.terms), terms=spell_out(self.terms))


class ShruggedOff(Fact, tag="knack.shrugged_off"):
    who: AnyFact
    wording = lazy("{who} shrugs it off")


class Wounded(Fact, tag="knack.wounded"):
    who: Named
    level: int
    from_earlier: int  # The levels that earlier Serious Wounds added.
    is_serious: bool
    is_deadly: bool

    def sentence(self) -> str:
        sentences = [_("{who} is incapacitated, at Wound Level {n}", who=self.who, n=self.level)]
        if self.from_earlier:
            sentences.append(_("That counts +{n} from earlier wounds", n=self.from_earlier))
        if self.is_serious:
            sentences.append(_("It is Serious, and may kill") if self.is_deadly else _("It is a Serious Wound"))
        return ". ".join(sentences)


class FacedDeath(Fact, tag="knack.faced_death"):
    who: Named
    wording = lazy("{who} faces death")


class Dies(Fact, tag="knack.dies"):
    who: AnyFact
    wording = lazy("{who} dies")


class HeldOn(Fact, tag="knack.held_on"):
    who: AnyFact
    wording = lazy("{who} holds on")


class Declared(Fact, tag="knack.declared"):
    who: Named
    state: str
    on: bool

    def sentence(self) -> str:
        return DECLARATIONS[self.state, self.on].format(who=self.who)


def check_alive(sheet: Sheet) -> Sheet:
    if sheet.dead:
        raise Refusal(_("{who} is dead.", who=sheet.name))
    return sheet


def roll_health(actor: Actor, sheet_id: int, stakes: Stakes, dice: Dice) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        sheet = check_alive(change.own(Sheet, sheet_id))
        change.open_card(SingleTest(), Rolled(sheet.named, sources.Health()), sheet.roll_audience(stakes.secret))
        return throw(change, sheet, sheet.health_terms(), dice, task=HEALTH, resistance=stakes.resistance)


def deal_damage(actor: Actor, sheet_id: int, rating: int, cause: str, dice: Dice) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        sheet = check_alive(change.load(Sheet, sheet_id))
        change.open_card(SeveralRolls(), TookDamage(sheet.named), cast.audience_of(sheet))
        inflict(change, sheet, [Term(Plain(cause) if cause else sources.GmCall(), rating)], dice)
    return change.entry


def inflict(change: Change, sheet: Sheet, damage: list[Term], dice: Dice, *, real: bool = False) -> None:
    """Throw Health against damage, or ask for it from someone who is throwing `real` dice."""
    if real or prompts.throws_real_dice(sheet):
        prompts.ask(change, sheet, ThrowHealth(damage, real))
    else:
        withstand(change, sheet, damage, dice)


def withstand(change: Change, sheet: Sheet, damage: list[Term], dice: Dice) -> Roll:
    roll = throw(change, sheet, sheet.health_terms(), dice, purpose=Purpose.HEALTH, resistance=total(damage))
    roll.remark(DamageRating(damage))
    earlier = sheet.serious_wounds()
    rules = sheet.rules
    level = harm.wound_level(total(damage), roll.total, earlier, rules)
    if level is None:
        roll.remark(ShruggedOff(roll.named))
        return roll
    wounded = Wounded(
        sheet.named, level, earlier * rules.serious_levels, level > rules.serious_over, level > rules.deadly_over
    )
    roll.remark(Declared(sheet.named, "down", True) if sheet.npc else wounded)
    take_wound(change, sheet, level)
    return roll


def take_wound(change: Change, sheet: Sheet, level: int) -> None:
    if sheet.quick:
        sheet.down = True
        return
    wound = Wound(sheet=sheet, taken_at=change.campaign.clock)
    wound.state = wounds.Wound.fresh(level, change.campaign.clock, sheet.rules)
    sheet.waits = False
    sheet.wounds.append(change.add(wound))


def call_death_test(actor: Actor, sheet_id: int, dice: Dice) -> Entry:
    """Call for a Death test now, apart from the daily one."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        sheet = check_alive(change.load(Sheet, sheet_id))
        change.open_card(SeveralRolls(), FacedDeath(sheet.named), cast.audience_of(sheet))
        if sheet.player_id or prompts.throws_real_dice(sheet):
            prompts.ask(change, sheet, FaceDeath())
        else:
            face_death(change, sheet, dice)
    return change.entry


def face_death(change: Change, sheet: Sheet, dice: Dice) -> Roll:
    resistance = sheet.rules.death_resistance
    roll = throw(change, sheet, sheet.health_terms(), dice, purpose=Purpose.DEATH, resistance=resistance)
    sheet.dead = not roll.passed
    roll.remark(Dies(roll.named) if sheet.dead else HeldOn(roll.named))
    return roll


def answer(actor: Actor, prompt_id: int, dice: Dice) -> Roll:
    """Throw a Health or Death test that is waiting."""
    with record(actor, undo=Undo.GM) as change:
        prompt, question = prompts.answer(change, Sheet, prompt_id, Question)
        sheet = check_alive(prompt.sheet)
        check_answer(change, prompt, "knack:answer-health")
        change.log(Rolled(sheet.named, sources.Health()))
        if isinstance(question, ThrowHealth):
            return withstand(change, sheet, question.damage, dice)
        return face_death(change, sheet, dice)


def declare(actor: Actor, sheet_id: int, state: str, on: bool) -> Entry:
    """Take the GM's word that someone is "dead", or that a quick NPC is "down"."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        sheet = change.load(Sheet, sheet_id)
        if state == "dead" and sheet.dead and not on:
            resume_wounds(change, sheet)
        setattr(sheet, state, on)
        change.log(Declared(sheet.named, state, on), sheet.audience("name"))
    return change.entry


def resume_wounds(change: Change, sheet: Sheet) -> None:
    """The days spent dead are not played out: open wounds carry on from now, at the level they had."""
    for wound in sheet.open_wounds:
        change.track(wound).state = wounds.Wound.fresh(wound.level, change.campaign.clock, sheet.rules)
