"""Slows the guessing of passwords, without letting a stranger lock out a device that has signed in before."""

from datetime import timedelta
from ipaddress import ip_network

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.devices import device_of
from accounts.models import Guess, User
from rules.words import fold

WINDOW = timedelta(minutes=5)
# The most wrong passwords within the window, by what they have in common. A whole table may share one address.
FOR_STRANGERS = {("name", "address"): 10, ("name",): 20, ("address",): 30}
FOR_KNOWN_DEVICES = {("device",): 10}


class LockedOut(Exception):
    pass


def count_guess(request: HttpRequest, name: str, users: list[User]) -> Guess:
    """Before the password is checked, so that guesses which are sent together count too."""
    device = device_of(request)
    is_known = any(user.pk in device.user_ids for user in users)
    guess = Guess(name=fold(name)[:200], address=address_of(request), device=device.id if is_known else "")
    with transaction.atomic():
        Guess.objects.filter(at__lt=timezone.now() - WINDOW).delete()
        for fields, most in (FOR_KNOWN_DEVICES if is_known else FOR_STRANGERS).items():
            if Guess.objects.filter(**{field: getattr(guess, field) for field in fields}).count() >= most:
                raise LockedOut
        guess.save()
    return guess


def forgive(guess: Guess) -> None:
    Guess.objects.filter(name=guess.name, address=guess.address, device=guess.device).delete()


def address_of(request: HttpRequest) -> str:
    """One IPv6 household has a whole /64 to choose from."""
    address = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    try:
        return str(ip_network(f"{address}/64" if ":" in address else address, strict=False))
    except ValueError:  # A proxy may forward anything.
        return ""
