"""Starting a fight, stepping through it and ending it."""

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.contents import Summary
from campaigns.models import Entry, Foundation, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from encounters import fight as fights
from encounters import offers
from encounters.fight import Fight
from encounters.models import Combatant, Encounter
from rules import turns
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named, Sentences, listed
from rules.refusal import Refusal
from rules.words import _, lazy, ngettext
from sheets.state import open_prompts

FATES = {
    "dead": lazy("Dead: {who}"),
    "down": lazy("Down: {who}"),
    "out": lazy("Out of the fight: {who}"),
    "hurt": lazy("Hurt: {who}"),
    "unharmed": lazy("Unharmed: {who}"),
}


class FightBegan(Foundation, tag="fight_began"):
    name: AnyFact
    wording = lazy("A fight begins: {name}")
    in_recap = True


class NextTurn(Fact, tag="next_turn"):
    round: int
    wording = lazy("Next turn, in round {round}")


class WentBack(Fact, tag="went_back"):
    round: int
    wording = lazy("Back, to round {round}")


class SettledTurn(Fact, tag="settled_turn"):
    who: Named
    taken: bool

    def sentence(self) -> str:
        return _("{who} took a turn", who=self.who) if self.taken else _("{who} let a turn pass", who=self.who)


class FightEnded(Fact, tag="fight_ended"):
    name: AnyFact
    rounds: int

    def sentence(self) -> str:
        return ngettext("{name} ends after {n} round", "{name} ends after {n} rounds", self.rounds, name=self.name)


class Fate(Fact, tag="fate"):
    fate: str
    who: AnyFact

    def sentence(self) -> str:
        return FATES[self.fate].format(who=self.who)


def start(actor: Actor, model: type[Combatant], encounter_id: int, dice: Dice) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        if other := fights.running(change.campaign.pk):
            raise Refusal(_("{name} is still under way. End it first.", name=other[0]))
        fight = fights.load(change, model, change.load(Encounter, encounter_id))
        if fight.encounter.stage != Encounter.Stage.PREPARED:
            raise Refusal(_("That fight is over."))
        fight.encounter.stage = Encounter.Stage.RUNNING
        fight.encounter.rounds = 1
        take_the_field(change, fight, fight.combatants, dice)
        fight.step(1)
        change.log(FightBegan(fight.encounter.title))
    return change.entry


def take_the_field[C: Combatant](change: Change, fight: Fight[C], new: list[C], dice: Dice) -> None:
    for each in new:
        each.take_place(fight.combatants, dice)
        each.sheet.hidden = each.lurks
    change.topics.add(change.campaign.topic)  # What cards offer depends on who is in the fight.


def under_way[C: Combatant](change: Change, model: type[C], seen: str | None) -> Fight[C]:
    """Load the running fight. `seen` is the turn that the page showed, so that two who tap together step once."""
    fight = fights.load_running(change, model)
    if fight is None:
        raise Refusal(_("No fight is under way."))
    if seen not in (None, fight.stamp):
        raise Refusal(_("The turn has moved on already."))
    return fight


def finish(actor: Actor, model: type[Combatant], seen: str | None = None) -> Entry:
    """End the turn of a character that the actor plays."""
    with record(actor, undo=Undo.GM) as change:
        fight = under_way(change, model, seen)
        require(offers.end_turn(fight, change.actor), "finish-turn", otherwise=_("The turn has moved on already."))
        log_step(change, fight, go_on(change, fight, fight.encounter.round))
    return change.entry


def step(actor: Actor, model: type[Combatant], seen: str | None = None, *, new_round: bool = False) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = under_way(change, model, seen)
        log_step(change, fight, go_on(change, fight, fight.encounter.round + new_round))
    return change.entry


def go_on[C: Combatant](change: Change, fight: Fight[C], round: int) -> list[AnyFact]:
    """Step the order, and return the news if a round begins."""
    encounter = fight.encounter
    fight.step(round)
    if encounter.round <= encounter.rounds:
        return []
    encounter.rounds = encounter.round
    return type(fight.combatants[0]).begin_round(change, fight.combatants)


def log_step[C: Combatant](change: Change, fight: Fight[C], news: list[AnyFact]) -> None:
    if news:
        change.log(Sentences(news), TABLE)
    else:
        change.log(NextTurn(fight.encounter.round), GM_ONLY, quiet=True)


def settle_turn(actor: Actor, model: type[Combatant], combatant_id: int, nth: int, taken: bool) -> Entry:
    """Tick off a hidden combatant's turn, which the order has passed."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, model, combatant_id)
        on_offer = offers.waiting_turn(fight, combatant, nth, change.actor)
        require(on_offer, "take-turn" if taken else "drop-turn", otherwise=_("That turn is no longer waiting."))
        waiting = fight.encounter.waiting_turns
        fight.encounter.waiting_turns = [turn for turn in waiting if turn.slot != (combatant.number, nth)]
        change.log(SettledTurn(combatant.sheet.named, taken), GM_ONLY, quiet=True)
    return change.entry


def step_back(actor: Actor, model: type[Combatant], seen: str | None = None, *, whole_round: bool = False) -> Entry:
    """Only the order goes back. What was done in those turns stays done, until it is undone in the log."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = under_way(change, model, seen)
        encounter = fight.encounter
        encounter.turns = turns.step_back(encounter.turns, fight.stops(), whole_round=whole_round)
        encounter.waiting_turns = [turn for turn in encounter.waiting_turns if turn in encounter.turns]
        change.log(WentBack(encounter.round), GM_ONLY, quiet=True)
    return change.entry


def end(actor: Actor, model: type[Combatant], *, clear_copies: bool = False) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = under_way(change, model, None)
        fight.encounter.stage = Encounter.Stage.OVER
        change.open_card(summary(fight), FightEnded(fight.encounter.title, fight.encounter.round))
        model.leave(change, fight.combatants)
        if clear_copies:
            clear_away(change, [each for each in fight.combatants if each.is_copy])
        change.topics.add(change.campaign.topic)
    return change.entry


def clear_away(change: Change, copies: list[Combatant]) -> None:
    change.save()
    involved = {pk for prompt in open_prompts(change.campaign.pk) for pk in (prompt.character_id, prompt.about_id)}
    if any(each.character_id in involved for each in copies):
        raise Refusal(_("A card is still waiting. Answer or withdraw it first, or keep the copies."))
    for each in copies:
        each.sheet.removed = True


def fate_of(combatant: Combatant) -> str:
    sheet = combatant.sheet
    applies = {"dead": sheet.is_dead, "down": sheet.is_down, "out": combatant.out, "hurt": sheet.is_hurt}
    return next((fate for fate, holds in applies.items() if holds), "unharmed")


def summary(fight: Fight[Combatant]) -> Summary:
    """How everyone came out of it. It is for the whole table, so whoever is still hidden is left out."""
    seen = [each for each in fight.combatants if not each.sheet.hidden]
    names = {fate: [each.sheet.named for each in seen if fate_of(each) == fate] for fate in FATES}
    return Summary([Fate(fate, listed(who)) for fate, who in names.items() if who])
