"""The link that creates the owner's account. It works until there is an owner."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def is_open() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def token() -> str:
    return salted_hmac("accounts.first_run", "owner", algorithm="sha256").hexdigest()[:32]


def path() -> str:
    return reverse("first-run", args=[token()])


def admits(candidate: str) -> bool:
    return constant_time_compare(candidate, token()) and is_open()
