"""The link that creates the owner's account. Each start of a server that has no owner makes a new one."""

import secrets

from django.db import transaction
from django.urls import reverse

from accounts.models import FirstRunLink, User


def is_open() -> bool:
    return not User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


@transaction.atomic
def new_path() -> str:
    FirstRunLink.objects.all().delete()
    return reverse("first-run", args=[FirstRunLink.objects.create(token=secrets.token_hex(16)).token])


def admits(token: str) -> bool:
    return FirstRunLink.objects.filter(token=token).exists() and is_open()


@transaction.atomic
def create_owner(token: str, user: User) -> bool:
    """False if someone else has used the link first."""
    deleted, _by_model = FirstRunLink.objects.filter(token=token).delete()
    if deleted:
        user.is_superuser = user.is_staff = user.may_start_campaigns = True
        user.save()
    return bool(deleted)
