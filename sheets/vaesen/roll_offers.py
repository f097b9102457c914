"""What a roll offers now, to whoever plays its character. A fight adds more, in encounters/vaesen/offers.py."""

from collections.abc import Iterator

from campaigns.actor import Actor
from campaigns.offers import DANGER, LINK, PRIMARY, Button, Offer
from rules.vaesen import extras
from rules.vaesen.conditions import BROKEN, LABELS
from rules.vaesen.skills import RESOURCES
from rules.words import _, ngettext, percent, signed
from sheets.vaesen.forms import AdvantageForm, ForgottenForm, ForgottenRealDiceForm, StipulationForm
from sheets.vaesen.models import Harm, Item, Purpose, Roll
from sheets.vaesen.models.roll import OPPOSED
from sheets.vaesen.preview import State
from sheets.vaesen.questions import PushOrAccept
from sheets.vaesen.shopping import shop_button

CAN_RECEIVE_A_SUCCESS = (Purpose.PLAIN, Purpose.ENDURE, Purpose.FLEE)
USUAL_DIFFICULTIES = (1, 2, 3)


def offers(state: State, roll: Roll, viewer: Actor) -> Iterator[Offer]:
    """The buttons on the card."""
    if roll.covered or not roll.is_played_by(viewer):
        return
    if not roll.why_no_push():
        yield push(roll, viewer)
    if not (roll.blind or is_unsettled(state, roll)):
        yield from uses(state, roll)
    if roll.purpose == Purpose.MUTUAL and roll.short_by > 1 and roll.is_from_today and not roll.used:
        button = Button(_("Stipulate"), "vaesen:stipulate", (roll.pk,))
        yield Offer([button], form=StipulationForm(auto_id=f"stipulation-{roll.pk}-%s"))


def is_unsettled(state: State, roll: Roll) -> bool:
    """Whether it is one side of a test that waits for a push."""
    if roll.has_difficulty:
        return False
    return any(isinstance(prompt.question, PushOrAccept) for prompt in state.prompts_on(roll.card))


def push(roll: Roll, viewer: Actor) -> Offer:
    prices = roll.push_prices()
    breaks = prices[0] in BROKEN.values()
    buttons = [
        Button(
            LABELS[price],
            "vaesen:push",
            (roll.pk,),
            {"price": price},
            tray="vaesen:push-sixes" if roll.real else "",
            style=DANGER if breaks else "button",
            described=_("Push: {condition}", condition=LABELS[price]),
        )
        for price in prices
    ]
    warning = _("A fourth Condition: the result counts, but {who} will be Broken.", who=roll.named)
    return Offer(buttons, push_caption(roll, viewer), warning if breaks else "", advantage_form(roll, viewer), "push")


def push_caption(roll: Roll, viewer: Actor) -> str:
    chance = roll.push_chance()
    if not viewer.sees_chances:
        return _("Push, and become")
    if roll.any_six_helps:
        return _("Push for more ({chance}), and become", chance=percent(chance))
    if chance:
        return _("Push ({chance}), and become", chance=percent(chance))
    return _("Too few dice to pass. Push anyway, and become")


def advantage_form(roll: Roll, viewer: Actor) -> AdvantageForm | None:
    if not (roll.sheet and roll.sheet.has_advantage):
        return None
    form = AdvantageForm(auto_id=f"push-{roll.pk}-%s")
    if viewer.sees_chances:
        form.fields["advantage"].label = _("Advantage: {chance}", chance=percent(roll.push_chance(advantage=True)))
    return form


def uses(state: State, roll: Roll) -> Iterator[Offer]:
    """What the result can be spent on. What touches nobody else lasts the day, the rest until the next roll."""
    if roll.sheet is None:
        return
    if roll.purpose == Purpose.RECOVERY and not roll.closed:
        yield Offer(
            [Button(_("Settle the injuries"), "vaesen:recover", (roll.pk,), tray="vaesen:pick-recover", style=PRIMARY)]
        )
    if roll.purpose == Purpose.CARE and roll.is_from_today and roll.care_left:
        label = _("Share out the care: {n} left", n=roll.care_left)
        yield Offer([Button(label, "vaesen:care", (roll.pk,), tray="vaesen:pick-care", style=PRIMARY)])
    if can_give_first_aid(roll):
        yield Offer(
            [Button(_("Give first aid"), "vaesen:first-aid", (roll.pk,), tray="vaesen:pick-first_aid")],
            extras.meaning(roll.test_key, True),
        )
    if button := spending(state, roll):
        yield Offer([button], ngettext("{n} extra success", "{n} extra successes", roll.extras))
    if roll.test_key == RESOURCES.key and roll.is_current and roll.successes > roll.spent and not roll.veiled:
        yield Offer([shop_button(roll.sheet)])
    if is_failed_manipulation(roll):
        yield Offer([Button(_("Take a mental Condition"), "vaesen:rebuff", (roll.pk,))])


def can_give_first_aid(roll: Roll) -> bool:
    is_able = roll.sheet is not None and (roll.despite_broken or not roll.sheet.is_broken)
    return bool(roll.heals) and roll.purpose == Purpose.PLAIN and roll.is_current and is_able and not roll.used


def is_failed_manipulation(roll: Roll) -> bool:
    tried_to_sway = roll.test_key == "manipulation" and (roll.purpose == Purpose.MUTUAL or not roll.is_reply)
    is_known = not (roll.veiled or roll.hidden_goal)
    return tried_to_sway and is_known and roll.is_current and not (roll.passed or roll.used)


def spending(state: State, roll: Roll) -> Button | None:
    """What an extra success buys outside a fight."""
    option = extras.OPTIONS.get(roll.test_key)
    if not (option and roll.extras and roll.is_from_today and roll.purpose in (*CAN_RECEIVE_A_SUCCESS, *OPPOSED)):
        return None
    if option in (extras.GIVE, extras.SHAKE) and not roll.is_current:
        return None
    if option == extras.SHAKE and not roll.has_difficulty and has_lost_opponent(state, roll):
        return None
    picks = option == extras.GIVE or (option == extras.SHAKE and roll.has_difficulty)
    tray = f"vaesen:pick-{option}" if picks else ""
    return Button(extras.LABELS[option], f"vaesen:{option}", (roll.pk,), tray=tray, style=PRIMARY)


def has_lost_opponent(state: State, roll: Roll) -> bool:
    return any(other.sheet and other.sheet.removed for other in state.rows_on(roll.card, Roll))


def could_use_a_success(state: State, giver: Roll, viewer: Actor) -> list[Roll]:
    """Friends in the same action: their current roll is of the same skill, and its result is not yet used."""
    friends = {sheet.latest_roll: sheet for sheet in state.party if sheet.latest_roll and sheet.pk != giver.sheet_id}
    rolls = Roll.objects.of(viewer).filter(pk__in=friends, test_key=giver.test_key, day=giver.day)
    rolls = rolls.filter(purpose__in=CAN_RECEIVE_A_SUCCESS, closed=False, barred=False)
    return [roll for roll in rolls.select_related("card").order_by("pk") if viewer.sees(roll.card.audience())]


def amendments(state: State, roll: Roll, viewer: Actor) -> Iterator[Offer]:
    """The buttons in the card's Amend tray."""
    if roll.covered or not (roll.is_played_by(viewer) and roll.is_from_today):
        return
    if can_give_all(roll):
        label = _("Give {who}’s success to a friend", who=roll.who)
        yield Offer([Button(label, "vaesen:give", (roll.pk,), tray="vaesen:pick-give")])
    if roll.closed:
        return
    if things := forgotten_things(roll):
        yield Offer([add_thing(roll, thing) for thing in things])
    if roll.has_difficulty and roll.goal_is_open_to(viewer):
        yield Offer([set_needed(roll, needed) for needed in USUAL_DIFFICULTIES], _("Successes needed"))
    form = (ForgottenRealDiceForm if roll.real else ForgottenForm)(auto_id=f"forgotten-{roll.pk}-%s")
    yield Offer([Button(_("Add dice"), "vaesen:add-dice", (roll.pk,), style=PRIMARY)], form=form)
    if roll.barred and viewer.is_gm:
        yield Offer([Button(_("Allow it although Broken"), "vaesen:allow", (roll.pk,))])


def can_give_all(roll: Roll) -> bool:
    """Agility alone can pass on even the successes that it needed."""
    untouched = roll.successes > 0 and not (roll.extras or roll.spent or roll.used or roll.hidden_goal or roll.blind)
    return (
        untouched and roll.is_current and roll.test_key == "agility" and roll.purpose in (Purpose.PLAIN, Purpose.FLEE)
    )


def forgotten_things(roll: Roll) -> list[Item]:
    things = roll.sheet.bonuses() if roll.sheet and not roll.real else []
    return [thing for thing in things if roll.test_key in thing.skills and thing.switch not in roll.switches]


def add_thing(roll: Roll, thing: Item) -> Button:
    label = _("Add {thing} {n}", thing=thing.name, n=signed(thing.bonus))
    return Button(label, "vaesen:add-thing", (roll.pk, thing.pk))


def set_needed(roll: Roll, needed: int) -> Button:
    is_chosen = needed == roll.needed
    return Button(str(needed), "vaesen:needed", (roll.pk,), {"needed": needed}, style="button count", pressed=is_chosen)


def difficulty_offers(roll: Roll, viewer: Actor) -> Iterator[Offer]:
    if viewer.is_gm and roll.hidden_goal and not roll.removed:
        yield Offer([Button(_("Tell them the difficulty"), "vaesen:tell", (roll.pk,), style=LINK)])


def harm_offers(harm: Harm, viewer: Actor) -> Iterator[Offer]:
    if harm.removed or harm.sheet.removed or not harm.sheet.is_played_by(viewer):
        return
    buttons = [
        Button(
            _("{new} instead of {old}", new=LABELS[new], old=LABELS[old]),
            "vaesen:swap",
            (harm.pk, old, new),
            style=LINK,
        )
        for old, new in harm.swaps()
    ]
    if buttons:
        yield Offer(buttons, style="yours")
