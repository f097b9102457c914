"""Playing a mystery: its start and end, the scene, the countdown and the ritual."""

from collections.abc import Callable, Iterator

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, JournalPage, PageKind
from campaigns.offers import PRIMARY, Button, Offer, require
from campaigns.record import Change
from rules.facts import AnyFact, Fact
from rules.words import _, lazy
from story.models import Run, Step
from story.outline import Playing
from story.preparing import load, preparing


class Began(Fact, tag="story.began"):
    name: AnyFact
    wording = lazy("{name} begins")
    in_recap = True


class Ended(Fact, tag="story.ended"):
    name: AnyFact
    wording = lazy("{name} is over")
    in_recap = True


class ChangedScene(Fact, tag="story.changed_scene"):
    place: AnyFact
    wording = lazy("The scene is {place}")


class TickedStep(Fact, tag="story.ticked_step"):
    step: AnyFact
    is_done: bool

    def sentence(self) -> str:
        return _("Done: {step}", step=self.step) if self.is_done else _("Not yet: {step}", step=self.step)


def start_offers(playing: Playing, mystery: JournalPage) -> Iterator[Offer]:
    if playing.run is None:
        detail = _("Players are told its title")
        yield Offer([Button(_("Start"), "start-mystery", (mystery.pk,), style=PRIMARY, detail=detail)])


def scene_offers(playing: Playing, place: JournalPage) -> Iterator[Offer]:
    if playing.run and playing.run.mystery_id == place.mystery_id:
        is_the_scene = playing.run.scene_id == place.pk
        yield Offer([Button(_("Make this the scene"), "set-scene", (place.pk,), pressed=is_the_scene or None)])


def start(actor: Actor, mystery_id: int, prepare_party: Callable[[Change], None]) -> Entry:
    """It opens at its first place. `prepare_party` is what the game asks of the players then."""
    with preparing(actor) as change:
        mystery = load(change, mystery_id, PageKind.MYSTERY)
        playing = Playing(change.campaign)
        refusal = _("{name} is still under way. End it first.", name=playing.run)
        require(start_offers(playing, mystery), "start-mystery", otherwise=refusal)
        close(change)  # One whose mystery was removed.
        places = JournalPage.objects.of(change.actor).filter(mystery=mystery, kind=PageKind.PLACE)
        scene = places.order_by("pk").first()
        now = change.campaign.revision
        change.add(Run(mystery=mystery, name=mystery.name, scene=scene, started=now, began=now))
        change.log(Began(mystery.title))
        prepare_party(change)
    return change.entry


def close(change: Change) -> None:
    for run in change.all(Run.objects.all()):
        run.removed = True
    change.save()


def end(actor: Actor, run_id: int) -> Entry:
    with preparing(actor) as change:
        change.log(Ended(change.load(Run, run_id).title))
        close(change)
    return change.entry


def set_scene(actor: Actor, place_id: int) -> Entry:
    """The players learn of the place only when it is shown."""
    with preparing(actor) as change:
        place = load(change, place_id, PageKind.PLACE)
        playing = Playing(change.campaign)
        refusal = _("That place is not in the story that is under way.")
        require(scene_offers(playing, place), "set-scene", otherwise=refusal)
        run = playing.run
        assert run
        if run.scene_id != place.pk:
            change.track(run).scene = place
            run.began = change.campaign.revision
        change.log(ChangedScene(place.title), GM_ONLY)
    return change.entry


def tick(actor: Actor, step_id: int, is_done: bool) -> Entry:
    with preparing(actor) as change:
        step = change.load(Step, step_id)
        step.done = is_done
        change.log(TickedStep(step.title, is_done), GM_ONLY)
    return change.entry
