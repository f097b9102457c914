"""Markup in every text that a user can write, looked for on every page."""

from django.apps import apps
from django.contrib import admin
from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.actor import Actor
from campaigns.models import Logged, Member
from tests.access.test_routes import STORIES, real_addresses
from tests.helpers import Visitor

MARKUP = "\"'><u id=x>"


def fill_with_markup():
    for model in (model for model in apps.get_models() if issubclass(model, Logged | User)):
        typed = {"name", "text", "note", "author", "reason", "username", *getattr(model, "EDITABLE", ())}
        for field in model._meta.local_concrete_fields:
            if field.name in typed and isinstance(field, models.CharField | models.TextField) and not field.choices:
                for pk in model.objects.values_list("pk", flat=True):
                    model.objects.filter(pk=pk).update(**{field.name: f"{MARKUP}{pk}"[: field.max_length]})


@STORIES
def test_markup_stays_text_on_every_page_and_in_the_admin(db, story):
    story.play()
    fill_with_markup()
    User.objects.update(is_staff=True, is_superuser=True)
    gm, owner = (Actor.from_member(member) for member in Member.objects.order_by("pk")[:2])
    addresses = ["/", *(address for _name, address in real_addresses(gm, owner))]
    for model in (model for model in apps.get_models() if admin.site.is_registered(model) and model.objects.exists()):
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        addresses += [listing, f"{listing}{model.objects.last().pk}/change/"]
    client, shown = Visitor(gm).client, 0
    for address in addresses:
        reply = client.get(address, {"q": MARKUP[:3], "name": MARKUP[:3]} if "/admin/" not in address else {})
        if reply["Content-Type"].startswith("text/html"):
            assert "<u id=x>" not in reply.text, address
            shown += "&lt;u id=x&gt;" in reply.text
    assert shown > 40
