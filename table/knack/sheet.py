"""Views for what is on the sheet."""

from django.http import HttpRequest

from campaigns.actor import Actor
from sheets.knack import traits
from table.knack.forms import EquipmentForm, RatingsForm
from table.reading import cleaned
from table.web import action


@action
def add_ratings(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    traits.add_ratings(actor, sheet_id, **cleaned(RatingsForm, request.POST))


@action
def add_equipment(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    traits.add_equipment(actor, sheet_id, **cleaned(EquipmentForm, request.POST))
