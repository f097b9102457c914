"""Starting, setting up, archiving and deleting a campaign."""

import time
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from itertools import islice
from typing import Any

from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns.actor import Actor, Person
from campaigns.announcements import announce
from campaigns.models import Campaign, Diff, Entry, Invite, Member, Picture, Role, Row, Undo, Webhook
from campaigns.record import record
from rules.facts import AnyFact, Fact
from rules.house import HouseRules, differences
from rules.refusal import Refusal
from rules.words import _, dotted, fold, lazy

BATCH = 200
PICTURE_BATCH = 5
MOST_OFFERED = 100  # Campaigns to copy from.

Settings = dict[str, Any]  # The name, hide_chances and the house rules.


class Configured(Fact, tag="configured"):
    name: Person
    rules: list[AnyFact] = []

    def sentence(self) -> str:
        if not self.rules:
            return _("{name} changed the campaign’s settings", name=self.name)
        return _("{name} changed the house rules. {rules}", name=self.name, rules=dotted(self.rules))


class ImportedRules(Fact, tag="imported_rules"):
    name: Person
    rules: list[AnyFact]

    def sentence(self) -> str:
        return _("{name} imported a pack with house rules. {rules}", name=self.name, rules=dotted(self.rules))


class Archived(Fact, tag="archived"):
    name: Person
    wording = lazy("{name} archived the campaign")


class Reopened(Fact, tag="reopened"):
    name: Person
    wording = lazy("{name} reopened the campaign")


def start(user: User, name: str, game: str, key: str = "") -> Actor:
    """A request that is sent twice has the same key, and gets the campaign that it made the first time."""
    if not user.may_start_campaigns:
        raise Refusal(_("The owner of this server decides who may start campaigns."))
    try:
        with transaction.atomic():
            return seat_founder(user, Campaign.objects.create(name=name, game=game, key=key))
    except IntegrityError:
        return made_by(user, key)


def seat_founder(user: User, campaign: Campaign) -> Actor:
    Invite.objects.create(campaign=campaign)
    return Actor.from_member(Member.objects.create(campaign=campaign, user=user, role=Role.GM))


def made_by(user: User, key: str) -> Actor:
    """The campaign that an earlier copy of this request made."""
    for member in Member.objects.filter(campaign__key=key, user=user, removed=False):
        return Actor.from_member(member)
    raise Refusal(_("That has been sent already. It will be among your campaigns when it is ready."))


def others_run_by(actor: Actor) -> list[Actor]:
    """This person as the GM of each of their other campaigns of this game, newest first."""
    seats = Member.objects.filter(user=actor.user, role=Role.GM, removed=False, campaign__game=actor.campaign.game)
    others = seats.exclude(campaign=actor.campaign).select_related("campaign", "user").order_by("-campaign_id")
    return [Actor.from_member(member) for member in others[:MOST_OFFERED]]


def settings_of(campaign: Campaign, rules: type[HouseRules]) -> Settings:
    return {**rules.of(campaign.options).stored(), "name": campaign.name, "hide_chances": campaign.hide_chances}


def configure(actor: Actor, rules: type[HouseRules], chosen: Settings, seen: Settings | None = None) -> Entry:
    """Change only the settings that differ from what the form showed, which may be out of date."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        campaign = change.campaign
        settings = merged(settings_of(campaign, rules), chosen, seen or {})
        campaign.name = settings.pop("name")
        campaign.hide_chances = settings.pop("hide_chances")
        change.log(Configured(change.actor.named, set_rules(campaign, rules.of(settings))))
    return change.entry


def merged(current: Settings, chosen: Settings, seen: Settings) -> Settings:
    changed = {name: value for name, value in chosen.items() if name not in seen or value != seen[name]}
    if any(name in seen and current[name] not in (seen[name], value) for name, value in changed.items()):
        raise Refusal(_("Someone else has changed that setting meanwhile. Reload the page to see it."))
    return current | changed


def set_rules(campaign: Campaign, rules: HouseRules) -> list[AnyFact]:
    """Store those that are not as usual, and say which have changed."""
    for name, clash in rules.clashes().items():
        raise Refusal(f"{rules.described()[name].label}: {clash}")
    changes = differences(rules, rules.of(campaign.options))
    if changes:
        campaign.options = rules.unusual()
    return changes


def archive(actor: Actor, archived: bool) -> Entry:
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        change.actor.require_gm()
        change.campaign.archived = archived
        change.log(Archived(change.actor.named) if archived else Reopened(change.actor.named))
    return change.entry


def delete(actor: Actor, typed_name: str) -> None:
    """The only thing that erases."""
    actor = actor.afresh()
    actor.require_gm()
    if fold(typed_name) != fold(actor.campaign.name):
        raise Refusal(_("To delete it, type the campaign’s name: {name}", name=actor.campaign.name))
    erase(actor.campaign)


def erase(campaign: Campaign) -> None:
    """Shut everyone out first, then work in batches, so that a long log does not hold up other tables."""
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).update(sweep_after=timezone.now(), archived=True)
        Member.objects.filter(campaign=campaign).delete()
        Webhook.objects.filter(campaign=campaign).delete()
        announce(campaign.pk)

    delete_in_batches(Diff.objects.filter(entry__campaign=campaign))
    for model in dependants_first():
        rows = model._default_manager.filter(campaign=campaign)
        for field in model._meta.fields:
            if field.related_model is model and model is not Entry:
                rows.exclude(**{field.name: None}).update(**{field.name: None})
        delete_in_batches(rows, PICTURE_BATCH if model is Picture else BATCH)
    for link in Campaign._meta.get_fields(include_hidden=True):  # What was worked out from those, such as an index.
        if link.one_to_many:
            delete_in_batches(link.related_model._default_manager.filter(campaign=campaign))  # type: ignore[union-attr]
    campaign.delete()


def dependants_first() -> list[Any]:
    """The models that belong to a campaign, each before those that it points at."""
    models = [model for model in apps.get_models() if issubclass(model, Row | Entry | Picture)]
    targets: dict[Any, set[Any]] = {}
    for model in models:
        pointed_at = tuple(field.related_model for field in model._meta.fields if field.related_model in models)
        # Deleting a game's sheet deletes the character that it extends, so whatever points at one points at both.
        targets[model] = {other for other in models if issubclass(other, pointed_at) and not shares_rows(model, other)}
    return list(TopologicalSorter(targets).static_order())[::-1]


def shares_rows(one: Any, other: Any) -> bool:
    return bool({one, *one._meta.all_parents} & {other, *other._meta.all_parents})


def delete_in_batches(rows: QuerySet[Any], size: int = BATCH) -> None:
    ids = list(rows.order_by("-pk").values_list("pk", flat=True))
    for batch in batches(ids, size):
        rows.model._default_manager.filter(pk__in=batch).delete()


def batches[T](items: Iterable[T], size: int) -> Iterator[list[T]]:
    """For long work that writes. Other tables get their turn between one batch and the next."""
    remaining = iter(items)
    batch = list(islice(remaining, size))
    while batch:
        yield batch
        if batch := list(islice(remaining, size)):
            let_others_write()


def let_others_write() -> None:
    """SQLite's waiting writers only retry now and then, so batches that follow each other closely would starve them."""
    if not connection.in_atomic_block:  # The admin holds the lock throughout, so waiting would only hold it longer.
        time.sleep(0.03)


def sweep() -> None:
    """Clear away what an import or a deletion left when it was cut short."""
    for campaign in Campaign.objects.filter(sweep_after__lte=timezone.now()):
        erase(campaign)
