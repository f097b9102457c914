"""Starting a fight, stepping through it and ending it."""

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.fight import C, Fight
from encounters.lineup import take_the_field
from encounters.models import Combatant, Encounter
from rules import turns
from rules.dice import Dice
from rules.refusal import Refusal
from rules.turns import stamp
from rules.words import _, listing, ngettext
from sheets.prompts import open_prompts


def start(actor: Actor, model: type[Combatant], encounter_id: int, dice: Dice) -> Entry:
    with record(actor, "started", undo=Undo.GM) as change:
        change.actor.require_gm()
        if other := fights.running(change.campaign.pk):
            raise Refusal(_("{name} is still under way. End it first.", name=other[0]))
        fight = fights.load(change, model, change.load(Encounter, encounter_id))
        if fight.encounter.stage != Encounter.Stage.PREPARED:
            raise Refusal(_("That fight is over."))
        fight.encounter.stage, fight.encounter.rounds = Encounter.Stage.RUNNING, 1
        take_the_field(change, fight, fight.combatants, dice)
        fight.encounter.taken = [list(turn) for turn in turns.next_turn([], fight.ready())]
        change.say(_("A fight begins: {name}", name=fight.encounter))
    return change.entry


def under_way(change: Change, model: type[C], seen: str | None) -> Fight[C]:
    """`seen` is the turn that the page showed, so that two GMs who tap together step once."""
    fight = fights.load_running(change, model)
    if fight is None:
        raise Refusal(_("No fight is under way."))
    if seen is not None and seen != stamp(fight.turns_for(change.actor)):
        raise Refusal(_("The turn has moved on already."))
    return fight


def finish(actor: Actor, model: type[Combatant]) -> Entry:
    """A player says that they are done. Only the GM steps on, so a wait never hints at someone hidden."""
    with record(actor, "turn", undo=Undo.GM) as change:
        fight = under_way(change, model, None)
        current = fight.current(change.actor)
        if not (current and current.sheet.is_played_by(change.actor)):
            raise Refusal(_("The turn has moved on already."))
        fight.encounter.done = stamp(fight.turns_for(change.actor))
        change.say(_("{who} is done", who=current.sheet.short_name), GM_ONLY, quiet=True)
    return change.entry


def step(actor: Actor, model: type[Combatant], seen: str | None = None, *, new_round: bool = False) -> Entry:
    with record(actor, "turn", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = under_way(change, model, seen)
        encounter = fight.encounter
        encounter.taken = [list(turn) for turn in turns.next_turn(encounter.turns, fight.ready(), new_round=new_round)]
        change.say(_("Next turn, in round {n}", n=encounter.round), GM_ONLY, quiet=True)
        if encounter.round > encounter.rounds:
            encounter.rounds = encounter.round
            if news := model.begin_round(change, fight.combatants):
                change.say(". ".join(news), TABLE)
    return change.entry


def step_back(actor: Actor, model: type[Combatant], seen: str | None = None, *, whole_round: bool = False) -> Entry:
    """Only the order goes back. What was done in those turns stays done, until it is undone in the log."""
    with record(actor, "turn", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = under_way(change, model, seen)
        present = {slot for each in fight.combatants for slot in each.slots}
        fight.encounter.taken = [
            list(turn) for turn in turns.step_back(fight.encounter.turns, present, whole_round=whole_round)
        ]
        fight.encounter.done = ""
        change.say(_("Back, to round {n}", n=fight.encounter.round), GM_ONLY, quiet=True)
    return change.entry


def end(actor: Actor, model: type[Combatant], *, clear_copies: bool = False) -> Entry:
    with record(actor, "ended", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = under_way(change, model, None)
        fight.encounter.stage = Encounter.Stage.OVER
        model.leave(change, fight.combatants)
        change.entry.data = {"summary": summary(fight)}
        if clear_copies:
            clear_away(change, [each for each in fight.combatants if each.is_copy])
        change.say(
            ngettext(
                "{name} ends after {n} round",
                "{name} ends after {n} rounds",
                fight.encounter.round,
                name=fight.encounter,
            )
        )
        change.topics.add(change.campaign.topic)
    return change.entry


def clear_away(change: Change, copies: list[Combatant]) -> None:
    if copies and open_prompts(change.campaign.pk):
        raise Refusal(_("A card is still waiting. Answer or withdraw it first, or keep the copies."))
    for each in copies:
        each.sheet.removed = True


def summary(fight: Fight[Combatant]) -> list[str]:
    """For everyone to read, so whoever is still hidden is left out."""
    fates: dict[str, list[str]] = {_("Down"): [], _("Out of the fight"): [], _("Hurt"): [], _("Unharmed"): []}
    for each in fight.combatants:
        if not each.sheet.hidden:
            applies = [each.sheet.is_down, each.out, each.sheet.is_hurt, True]
            list(fates.values())[applies.index(True)].append(each.sheet.short_name)
    return [f"{fate}: {listing(names)}." for fate, names in fates.items() if names]
