"""Vaesen's rolls and prompts, as they appear on a card."""

from collections.abc import Iterator

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from campaigns.contents import CardLine
from campaigns.models import Entry
from campaigns.offers import Offer
from encounters.vaesen import offers as fight_offers
from encounters.vaesen.attacks import AttackCard
from encounters.vaesen.models import Attack
from rules.vaesen import care, combat, extras
from rules.vaesen.skills import FEAR
from rules.words import _, dice, dotted, lazy, listing, ngettext, signed
from sheets.answers import answers
from sheets.contents import SingleTest
from sheets.models import Prompt
from sheets.questions import Reason
from sheets.vaesen import prompt_offers, roll_offers
from sheets.vaesen.calendar import MysteryEnd
from sheets.vaesen.models import Harm, Purpose, Roll
from sheets.vaesen.models.roll import OPPOSED
from sheets.vaesen.opposed import Stipulated
from sheets.vaesen.questions import ApproveGoal, DealDamage, Defend, PushOrAccept, ThrowInjury, ThrowTest
from table.game import CardPresenter
from table.rendering.cards import CardView, describe, describe_question, frame, lead_with_first_roll
from table.rendering.sections import Section, Verdict, dice_line, note_lines, remark_lines, sentence, terms_for
from table.state import Table

AIMS = {Purpose.FLEE: lazy("To flee"), Purpose.ESCAPE: lazy("To break free")}


@describe.register
def describe_attack(content: AttackCard, table: Table, card: Entry, viewer: Actor) -> CardView:
    view = frame(table, card, viewer, viewer.read(card.fact))
    if rolls := table.rows_on(card, Roll):
        if not (rolls[0].passed or rolls[0].covered):
            view.verdict = Verdict(_("Misses"), "harm")
        lead_with_first_roll(view)
    return view


@describe.register
def describe_mystery_end(content: MysteryEnd, table: Table, card: Entry, viewer: Actor) -> CardView:
    view = frame(table, card, viewer, viewer.read(card.fact))
    view.verdict = Verdict()
    if str(content.awards):
        view.sections.insert(0, Section([CardLine(sentence(content.awards, viewer))]))
    return view


def roll_section(table: Table, roll: Roll, viewer: Actor) -> Section:
    if roll.purpose == Purpose.ARMOUR and not roll.shows_dice_to(viewer):
        return Section()
    section = Section(
        lines=roll_lines(table, roll, viewer),
        heading=dotted([viewer.read(roll.named), roll.test if roll.shows_dice_to(viewer) else ""]),
        verdict=verdict(roll, viewer),
        style="side",
    )
    add_offers(section, table, roll, viewer)
    return section


def verdict(roll: Roll, viewer: Actor) -> Verdict:
    if roll.covered:
        return Verdict(_("ready"))
    tone = "" if not roll.shows_goal_to(viewer) else "good" if roll.passed else "harm"
    if roll.barred and roll.shows_dice_to(viewer):
        return Verdict(_("Fails: Broken"), tone)
    if not roll.successes:
        return Verdict(_("No success"), tone)
    if roll.passed or not (roll.has_difficulty and roll.shows_goal_to(viewer)):
        return Verdict(ngettext("{n} success", "{n} successes", roll.successes), tone)
    return Verdict(_("Fails: {n} of {needed}", n=roll.successes, needed=roll.needed), tone)


def roll_lines(table: Table, roll: Roll, viewer: Actor) -> list[CardLine]:
    lines = note_lines(roll.note or str(AIMS.get(Purpose(roll.purpose), "")))
    if roll.shows_dice_to(viewer) and not roll.covered:
        lines.append(dice_line(roll, roll.faces, 6, goal(roll, viewer), viewer))
        lines += meaning(table, roll, viewer)
    stipulation = [Stipulated(roll.named, roll.stipulation)] if roll.stipulation else []
    return lines + remark_lines([*roll.remarks, *stipulation], viewer)


def goal(roll: Roll, viewer: Actor) -> str:
    if not roll.shows_goal_to(viewer):
        return _("secret difficulty")
    return _("{n} needed", n=roll.needed) if roll.needed > 1 and roll.has_difficulty else ""


def meaning(table: Table, roll: Roll, viewer: Actor) -> list[CardLine]:
    """What the result means, once it is known."""
    if roll.sheet is None or roll.removed or roll.veiled or roll.hidden_goal or roll.blind or roll.is_reply:
        return []
    if not roll.has_difficulty and (table.prompts_on(roll.card) or not roll.is_played_by(viewer)):
        return []
    if roll.purpose == Purpose.CARE:
        takes = care.TAKES[care.HEALS[roll.test_key]]
        return [CardLine(f"{_('A day of care.')} {takes} {'' if roll.passed else care.WASTED}".strip(), "soft")]
    if roll.purpose == Purpose.ENDURE:
        bears = _("{who} bears the hardship.", who=roll.named)
        return [CardLine(bears if roll.passed else _("The hardship costs a Condition."), "soft")]
    if roll.is_played_by(viewer) and roll_offers.can_give_first_aid(roll):
        return []  # The offer says it.
    is_told = roll.purpose in (Purpose.PLAIN, Purpose.OPPOSED, Purpose.MUTUAL) and not roll.used
    text = extras.meaning(roll.test_key, roll.passed) if is_told else ""
    return [CardLine(text, "meaning")] if text else []


def add_offers(section: Section, table: Table, roll: Roll, viewer: Actor) -> None:
    """The GM can do all that a player can, but sees it folded away unless the roll is the GM's own."""
    own = [prompt for prompt in table.prompts_on(roll.card) if prompt.character_id == roll.sheet_id]
    stand = next((prompt for prompt in own if isinstance(prompt.question, PushOrAccept)), None)
    section.offers = [*fight_offers.offers(table, roll, viewer), *roll_offers.offers(table, roll, viewer)]
    section.offers += answers(table, stand, viewer) if stand else []
    if stand and not section.offers:
        may_push = _("{who} may still push.", who=roll.named)
        section.lines.append(CardLine(_("A friend may still give a success.") if roll.pushed else may_push, "soft"))
    if not section.offers:
        return
    section.offers_id = f"choices-{roll.pk}"
    is_own_card = roll.card.user_id == viewer.user.pk and isinstance(roll.card.content, SingleTest | AttackCard)
    if roll.sheet is None or roll.sheet.waits_on(viewer) or (is_own_card and not roll.is_reply):
        is_asked = stand or any(isinstance(prompt.question, DealDamage) for prompt in own)
        section.offers_style = "asks" if is_asked else "yours"
    else:
        section.offers_under = _("Choose for {who}", who=roll.who)


def aftermath(table: Table, card: Entry, viewer: Actor) -> list[Section]:
    rolls = table.rows_on(card, Roll)
    if not rolls:
        return []
    sections = [Section(offers=[offer]) for offer in roll_offers.difficulty_offers(rolls[0], viewer)]
    if len(rolls) == 2 and rolls[0].purpose in OPPOSED:
        sections.append(Section([CardLine(score(table, rolls), "strong")]))
    if isinstance(card.content, AttackCard):
        sections.append(Section(list(attack_lines(table, card, rolls, viewer))))
    # Harm comes only with a push or a used result, so most cards need no query for it.
    if not card.undone and any(roll.closed or roll.pushed for roll in rolls):
        sections += [harm_section(harm, viewer) for harm in table.rows_on(card, Harm)]
    return sections


def score(table: Table, rolls: list[Roll]) -> str:
    winner = next((roll for roll in rolls if roll.passed), None)
    if winner is None:
        outcome = _("a stalemate.")
    elif winner.successes < winner.needed:
        outcome = _("a tie, so {who} fails.", who=rolls[0].named)
    else:
        outcome = _("{who} wins.", who=winner.named)
    text = f"{rolls[0].successes}–{rolls[1].successes}: {outcome}"
    return _("So far {score}", score=text) if roll_offers.is_unsettled(table, rolls[0]) else text


def attack_lines(table: Table, card: Entry, rolls: list[Roll], viewer: Actor) -> Iterator[CardLine]:
    swing = rolls[0]
    attack = table.rows_on(card, Attack)[0]
    paid_for = attack.paid_for(swing)
    if swing.used and swing.shows_dice_to(viewer):
        bonus = paid_for.count(combat.DAMAGE)
        terms = dotted([terms_for(attack.terms, viewer), _("extra successes {n}", n=signed(bonus)) if bonus else ""])
        yield CardLine(_("Damage {n}: {terms}", n=attack.damage(swing), terms=terms), "soft")
    if swing.used or swing.covered or not swing.passed:
        return
    if coming := [combat.EFFECTS[effect] for effect in attack.pending if effect in paid_for]:
        yield CardLine(_("With the damage: {effects}.", effects=listing(coming)), "soft")
    if rolls[1:] and not rolls[1].why_no_push():
        yield CardLine(_("{who} can push until the damage is dealt.", who=rolls[1].named), "soft")


def harm_section(harm: Harm, viewer: Actor) -> Section:
    is_own = harm.sheet.waits_on(viewer)
    offers = list(roll_offers.harm_offers(harm, viewer)) if is_own else []
    return Section([CardLine(sentence(harm.outcome, viewer), "harm strong")], offers, is_own=is_own, style="part")


@describe_question.register
def part_of_a_roll(
    question: PushOrAccept | DealDamage, table: Table, prompt: Prompt, viewer: Actor
) -> list[CardLine] | None:
    return None


@describe_question.register
def goal_lines(question: ApproveGoal, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    goal = question.stakes.note
    return [wants(goal)] if prompt.sheet.waits_on(viewer) else [*note_lines(goal), waiting_line(prompt)]


@describe_question.register
def defence_lines(question: Defend, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    return [] if prompt.sheet.is_played_by(viewer) else [waiting_line(prompt)]


@describe_question.register
def injury_lines(question: ThrowInjury, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    is_mine = prompt.sheet.waits_on(viewer)
    return [CardLine(_("Broken brings a critical injury.")) if is_mine else waiting_line(prompt)]


def waiting_line(prompt: Prompt) -> CardLine:
    return CardLine(f"{prompt.sheet.short_name}: {prompt.label}", "soft")


def wants(goal: str) -> CardLine:
    return CardLine(_("They want: {goal}", goal=goal) if goal else _("They say their goal aloud."))


@describe_question.register
def test_lines(test: ThrowTest, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    is_mine = prompt.sheet.waits_on(viewer)
    stakes = test.stakes
    lines = note_lines(stakes.note if is_mine or test.reason != Reason.REQUEST else "")
    if test.reason == Reason.APPROVAL and is_mine:
        lines.append(wants(stakes.their_goal))
    heading = f"{prompt.sheet.short_name}: {prompt.label}"
    needed = _("{n} needed", n=stakes.needed) if stakes.needed > 1 and viewer.sees(unless_hidden(stakes.hidden)) else ""
    if test.setup.test.key in FEAR:  # Its buttons give the dice and the chance of each way to meet it.
        return [*lines, CardLine(dotted([heading, needed]))]
    seen = prompt_offers.as_it_stands(table, prompt, test, viewer)
    lines.append(CardLine(dotted([heading, dice(seen.dice), needed, seen.odds])))
    return [*lines, CardLine(terms_for(seen.terms, viewer), "soft")] if is_mine else lines


def amendments(table: Table, card: Entry, viewer: Actor) -> Iterator[tuple[str, list[Offer]]]:
    rolls = table.rows_on(card, Roll)
    for roll in rolls:
        yield viewer.read(roll.named) if rolls[1:] else "", list(roll_offers.amendments(table, roll, viewer))


CARDS = CardPresenter(roll_section, aftermath, prompt_offers.help_offers, amendments)
