"""What a roll or a prompt offers in a fight, beside what sheets/vaesen offers anywhere."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer
from encounters.state import FightState
from encounters.vaesen import targets
from encounters.vaesen.models import Attack, Combatant
from rules.vaesen import combat
from rules.words import _, dice, ngettext
from sheets.answers import answers_to
from sheets.contents import SingleTest
from sheets.models import Prompt
from sheets.vaesen import preview
from sheets.vaesen.models import Item, Purpose, Roll, Sheet
from sheets.vaesen.questions import DealDamage, Defend

State = FightState[Sheet, Combatant]


def offers(state: State, roll: Roll, viewer: Actor) -> Iterator[Offer]:
    if roll.covered or not roll.is_played_by(viewer):
        return
    if roll.purpose == Purpose.ATTACK and not roll.is_reply:
        yield from hit_offers(state, roll)
    if not (roll.is_current and roll.passed):
        return
    if could_be_an_attack(state, roll, viewer):
        yield Offer(
            [Button(_("Who did you hit?"), "vaesen:target", (roll.pk,), tray="vaesen:pick-target", style=PRIMARY)]
        )
    if roll.purpose == Purpose.FLEE and not roll.used and state.combatant(roll.sheet_id):
        yield Offer([Button(_("Get away"), "vaesen:get-away", (roll.pk,), style=PRIMARY)])
    if enemies_to_outmanoeuvre(state, roll, viewer):
        yield Offer([Button(_("Outmanoeuvre an enemy"), "vaesen:footwork", (roll.pk,), tray="vaesen:pick-footwork")])


def could_be_an_attack(state: State, roll: Roll, viewer: Actor) -> bool:
    """Whether it is a fighting skill that has just been rolled straight from the sheet, with someone to hit."""
    is_plain = roll.purpose == Purpose.PLAIN and roll.test_key in combat.ATTACKING and not roll.closed
    if not (is_plain and roll.card.public and isinstance(roll.card.content, SingleTest)):
        return False
    attacker = state.combatant(roll.sheet_id)
    if not (state.fight and attacker and targets.weapons_behind(roll)) or attacker.sheet.mentally_broken:
        return False
    return bool(targets.targets_after_the_roll(state.fight, attacker, viewer))


def enemies_to_outmanoeuvre(state: State, roll: Roll, viewer: Actor) -> list[Combatant]:
    """A dodge answers its attacker, seen or not, once they cannot push. Any other roll picks among those in view."""
    is_evading = roll.purpose in (Purpose.PLAIN, Purpose.FLEE) or roll.is_defence
    if not (roll.extras and is_evading and roll.test_key in combat.EVADING):
        return []
    mover = state.combatant(roll.sheet_id)
    if not (state.fight and mover):
        return []
    if roll.is_defence:
        swing = state.rows_on(roll.card, Roll)[0]
        attacker = state.combatant(swing.sheet_id)
        return [attacker] if attacker and swing.why_no_push() else []
    return [
        each for each in targets.targets(state.fight, mover, viewer) if not (each.sheet.hidden and roll.card.public)
    ]


def footwork_effects(state: State, mover: Combatant) -> list[str]:
    assert state.fight
    is_barred = {
        combat.STRESS: mover.stressed_in == state.fight.stamp,
        combat.WITHDRAW: targets.is_held(mover.sheet) or not mover.neighbouring_zones(),
    }
    return [effect for effect in combat.FOOTWORK if not is_barred.get(effect)]


def hit_offers(state: State, swing: Roll) -> Iterator[Offer]:
    target = state.find(swing.target_id)
    if not (
        target and swing.passed and any(isinstance(each.question, DealDamage) for each in state.prompts_on(swing.card))
    ):
        return
    attack = state.rows_on(swing.card, Attack)[0]
    if swing.extras:
        buttons = [
            effect_button(state, attack, target, effect) for effect in effects_on_sale(state, attack, swing, target)
        ]
        yield Offer(buttons, ngettext("Spend {n} extra success", "Spend {n} extra successes", swing.extras))
    damage = attack.damage(swing)
    label = _("Deal {n} mental damage", n=damage) if attack.is_mental(swing) else _("Deal {n} damage", n=damage)
    yield Offer([Button(label, "vaesen:deal", (attack.pk,), style=PRIMARY)])


def effects_on_sale(state: State, attack: Attack, swing: Roll, target: Sheet) -> list[str]:
    is_pointless = {
        combat.SWAP: not (state.combatant(attack.sheet_id) and state.combatant(target.pk)),
        combat.DRIVE: state.combatant(attack.sheet_id) and not state.combatant(target.pk),
        combat.DISARM: not targets.would_drop(target),
        combat.GRAPPLE: target.held_by_id == attack.sheet_id,
    }
    return [effect for effect in combat.effects(swing.test_key, attack.bought) if not is_pointless.get(effect)]


def effect_button(state: State, attack: Attack, target: Sheet, effect: str) -> Button:
    combatant = state.combatant(target.pk)
    picks_zone = effect == combat.DRIVE and combatant and combatant.neighbouring_zones()
    return Button(
        combat.EFFECTS[effect], "vaesen:effect", (attack.pk, effect), tray="vaesen:drive" if picks_zone else ""
    )


@answers_to.register
def deal_for_them(question: DealDamage, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    """The attacker's own buttons are on the roll."""
    if not standing_in:
        return []
    offers = list(hit_offers(state, state.rows_on(prompt.card, Roll)[0]))
    label = _("Deal for {who}", who=prompt.sheet.short_name)
    return [Offer([replace(offers[-1].buttons[0], label=label, style=LINK)])] if offers else []


@answers_to.register
def defences(question: Defend, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    sheet = prompt.sheet
    take_the_hit = Button(_("Take the hit"), "vaesen:defend", (prompt.pk,))
    defender = state.combatant(sheet.pk)
    if sheet.is_down or (defender and not defender.fast_left()):
        return [Offer([take_the_hit], _("{who} can no longer defend.", who=sheet.short_name))]
    buttons: list[Button] = []
    for way in question.ways:
        pool = dice(preview.of_skill(sheet.stats(), sheet.test_for(way)).dice)
        label = _("Parry: {dice}", dice=pool) if buttons else _("Dodge: {dice}", dice=pool)
        tray = "vaesen:defence" if viewer.real_dice else ""
        style = "button" if standing_in or buttons else PRIMARY
        buttons.append(Button(label, "vaesen:defend", (prompt.pk,), {"test": way.key}, tray, style))
    change = Button(_("Change"), args=(prompt.pk,), sends={"test": "agility"}, tray="vaesen:defence", style=LINK)
    caption = _("Does {who} defend?", who=sheet.short_name) if viewer.is_gm else _("Defend, with a fast action?")
    return [Offer([*buttons, take_the_hit, change], caption)]


def escape(sheet: Sheet, viewer: Actor) -> Button:
    """Someone who is held must break free before they can flee."""
    if targets.is_held(sheet):
        tray = "vaesen:free-sixes" if viewer.real_dice else ""
        return Button(_("Break free"), "vaesen:free", (sheet.pk,), tray=tray, style=PRIMARY)
    tray = "vaesen:flee-sixes" if viewer.real_dice else ""
    style = PRIMARY if sheet.is_broken else "button"
    return Button(_("Roll to flee"), "vaesen:flee", (sheet.pk,), tray=tray, style=style)


def let_go(sheet: Sheet, viewer: Actor) -> list[Button]:
    """The holder ends a grapple. Once they have fallen or gone, whoever they held can."""
    if not sheet.held_by:
        return []
    decides = sheet.held_by if targets.is_held(sheet) else sheet
    button = Button(_("Let {who} go", who=sheet.short_name), "vaesen:let-go", (sheet.pk,))
    return [button] if decides.is_played_by(viewer) else []


def pick_up(item: Item, combatant: Combatant | None) -> list[Button]:
    """In a fight it takes a fast action."""
    can_reach = item.dropped and (combatant is None or combatant.fast_left())
    return [Button(_("Pick up {thing}", thing=item.name), "vaesen:pick-up", (item.pk,))] if can_reach else []


def zones(combatant: Combatant, viewer: Actor) -> list[Offer]:
    """Where they can be moved. Only the GM moves someone who is held."""
    if not combatant.sheet.is_played_by(viewer) or (targets.is_held(combatant.sheet) and not viewer.is_gm):
        return []
    buttons = [
        Button(zone, "vaesen:move", sends={"zone": zone}, style="zone-name", described=_("Move to {zone}", zone=zone))
        for zone in combatant.encounter.zone_names
    ]
    return [Offer(buttons)] if buttons else []
