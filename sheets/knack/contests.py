"""Active tests and combat: both sides throw, and in combat the loser takes the margin as damage."""

from collections.abc import Sequence

from campaigns.record import Change
from rules.dice import Dice, own_dice
from rules.facts import AnyFact, Fact, Named
from rules.knack import harm
from rules.knack.house import Side
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets import cast, prompts
from sheets.contents import SeveralRolls
from sheets.knack import damage
from sheets.knack.models import Purpose, Roll, Sheet
from sheets.knack.questions import ThrowHealth, ThrowTest
from sheets.knack.stakes import Stakes
from sheets.knack.throwing import throw_test
from sheets.lifecycle import Against
from sheets.models import Helper, Prompt
from sheets.questions import Reason


class Fought(Fact, tag="knack.fought"):
    who: Named
    whom: Named
    wording = lazy("{who} fights {whom}")


class Tied(Fact, tag="knack.tied"):
    wording = lazy("A tie: nobody wins")


class Won(Fact, tag="knack.won"):
    who: AnyFact
    margin: int

    def sentence(self) -> str:
        if not self.margin:
            return _("{who} wins the tie", who=self.who)
        return _("{who} wins by {margin}", who=self.who, margin=self.margin)


class OutOfReach(Fact, tag="knack.out_of_reach"):
    who: AnyFact
    wording = lazy("{who} is out of reach, and takes nothing")


def owes_health(sheet: Sheet, waiting: Sequence[Prompt]) -> bool:
    """Whether it is yet to be seen if they still stand."""
    return any(each.character_id == sheet.pk and isinstance(each.question, ThrowHealth) for each in waiting)


def load_opponent(change: Change, sheet: Sheet, stakes: Stakes) -> Sheet:
    assert stakes.opponent
    # One who is on the card already may have been hidden since.
    opponent = (
        change.load(Sheet, stakes.opponent) if change.entry.card else cast.load_seen(change, Sheet, stakes.opponent)
    )
    if opponent == sheet:
        raise Refusal(_("Pick someone else to go against."))
    if opponent.is_down:
        raise Refusal(_("{who} is down and cannot answer. The GM can deal damage directly.", who=opponent.named))
    return opponent


def open_card(change: Change, sheet: Sheet, stakes: Stakes) -> None:
    opponent = load_opponent(change, sheet, stakes)
    for each in (sheet, opponent) if stakes.combat else ():
        if owes_health(each, change.belonging(Prompt, "character_id", each.pk)):
            raise Refusal(_("{who} has a Health test to throw first.", who=each.name))
    fact = (Fought if stakes.combat else Against)(sheet.named, opponent.named)
    change.open_card(SeveralRolls(), fact, cast.audience_of(sheet, opponent, secret=stakes.secret))


def challenge(
    change: Change,
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    dice: Dice,
    helpers: Sequence[Helper] = (),
    *,
    ask: bool = True,
) -> Roll:
    """Throw the first side. The card keeps these dice covered until the opponent has chosen a skill."""
    opponent = load_opponent(change, sheet, stakes)
    mine = Stakes(imposed=stakes.imposed, note=stakes.note, penalty=stakes.penalty, combat=stakes.combat)
    roll = throw_test(change, sheet, setup, mine, dice, helpers, Purpose.CONTEST)
    if stakes.combat and sheet.fights_afar != stakes.one_sided:
        sheet.fights_afar = stakes.one_sided
        change.topics.add(sheet.topic)
    reply = opponent.answer_to(setup.title, stakes.combat)
    theirs = Stakes(is_reply=True, combat=stakes.combat, one_sided=stakes.one_sided)
    has_no_choice = opponent.quick and stakes.combat
    if ask and (not has_no_choice or prompts.throws_real_dice(opponent)):
        roll.covered = True
        roll.closed = False
        prompts.ask(change, opponent, ThrowTest(Reason.REPLY, opponent.by_token(reply), theirs), about=sheet.pk)
    else:
        defence = throw_test(change, opponent, reply, theirs, own_dice(dice), purpose=Purpose.CONTEST)
        settle(change, roll, defence, theirs, dice)
    return roll


def defend(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]) -> Roll:
    attack = change.belonging(Roll, "card_id", change.save_entry().pk)[0]
    attack.sheet = change.load(Sheet, attack.sheet_id)
    attack.covered = False
    attack.closed = True
    defence = throw_test(change, sheet, setup, stakes, dice, helpers, Purpose.CONTEST)
    settle(change, attack, defence, stakes, dice)
    return defence


def settle(change: Change, attack: Roll, defence: Roll, stakes: Stakes, dice: Dice) -> None:
    side = harm.winner(attack.total, defence.total, defence.sheet.rules)
    if side == Side.NOBODY:
        defence.remark(Tied())
        return
    winner, loser = (attack, defence) if side == Side.ATTACKER else (defence, attack)
    margin = winner.total - loser.total
    defence.remark(Won(winner.named, margin))
    if stakes.combat and stakes.one_sided and loser is attack:
        defence.remark(OutOfReach(loser.named))
    elif stakes.combat:
        terms = harm.damage_terms(margin, winner.weapon_term())
        damage.inflict(change, loser.sheet, terms, own_dice(dice), real=loser.real)
