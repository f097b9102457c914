"""Active tests and combat: both sides throw, and in combat the loser takes the margin as damage."""

from collections.abc import Sequence

from campaigns.record import Change
from rules.dice import Dice, own_dice
from rules.knack import harm
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.words import _
from sheets import cast, prompts
from sheets.knack import damage
from sheets.knack.models import Roll, Sheet
from sheets.knack.stakes import Stakes, packed
from sheets.knack.throwing import check_able, throw_test
from sheets.models import Helper


def load_opponent(change: Change, sheet: Sheet, stakes: Stakes) -> Sheet:
    assert stakes.opponent
    opponent = cast.load_seen(change, Sheet, stakes.opponent)
    if opponent == sheet:
        raise Refusal(_("Pick someone else to go against."))
    if opponent.is_down:
        raise Refusal(_("{who} is down and cannot answer. The GM can deal damage directly.", who=opponent.name))
    return opponent


def open_card(change: Change, sheet: Sheet, stakes: Stakes) -> None:
    opponent = load_opponent(change, sheet, stakes)
    names = {"who": sheet.known_as, "whom": opponent.known_as}
    title = _("{who} fights {whom}", **names) if stakes.combat else _("{who} against {whom}", **names)
    change.entry.data = {"title": title}
    change.say(title, cast.audience_of(sheet, opponent, secret=stakes.secret))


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
    """The card keeps these dice covered until the opponent has chosen a skill."""
    opponent = load_opponent(change, sheet, stakes)
    roll = throw_test(
        change,
        sheet,
        setup,
        Stakes(imposed=stakes.imposed, note=stakes.note, combat=stakes.combat),
        dice,
        helpers,
        "attack",
    )
    if stakes.combat and sheet.fights_afar != stakes.one_sided:
        sheet.fights_afar = stakes.one_sided
        change.topics.add(sheet.topic)
    reply = opponent.answer_to(setup.title, stakes.combat)
    theirs = Stakes(combat=stakes.combat, one_sided=stakes.one_sided)
    if ask and (not (opponent.quick and stakes.combat) or prompts.throws_real_dice(opponent)):
        prompts.ask(
            change, opponent, "defence", _("Combat") if stakes.combat else _("Active test"), **packed(reply, theirs)
        )
    else:
        settle(change, roll, throw_test(change, opponent, reply, theirs, own_dice(dice), role="defence"), theirs, dice)
    return roll


def defend(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]) -> Roll:
    attack = change.belonging(Roll, "card_id", change.save_entry().pk)[0]
    attack.sheet = change.load(Sheet, attack.sheet_id)
    if attack.sheet.is_down:
        raise Refusal(_("{who} has fallen since. The GM can withdraw this.", who=attack.who))
    check_able(sheet)
    defence = throw_test(change, sheet, setup, stakes, dice, helpers, "defence")
    settle(change, attack, defence, stakes, dice)
    return defence


def settle(change: Change, attack: Roll, defence: Roll, stakes: Stakes, dice: Dice) -> None:
    loser, winner = sorted((attack, defence), key=lambda roll: roll.total)
    margin = winner.total - loser.total
    if not margin:
        defence.remark(_("A tie: nobody wins."))
        return
    defence.remark(_("{who} wins by {n}.", who=winner.who, n=margin))
    if stakes.combat and stakes.one_sided and loser is attack:
        defence.remark(_("{who} is out of reach, and takes nothing.", who=loser.who))
    elif stakes.combat:
        damage.inflict(
            change, loser.sheet, harm.damage_terms(margin, winner.weapon_term()), own_dice(dice), ask=loser.real
        )
