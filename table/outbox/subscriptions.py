"""Turning Web Push on and off in one browser."""

import base64
import re
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from py_vapid import Vapid

from accounts.models import User
from campaigns.models.outlets import PushKey, Subscription
from rules.refusal import Refusal
from rules.words import _

# The push services of Chrome and its kin, Firefox, Safari and Edge.
ENDPOINT = re.compile(
    r"https://(?:fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com|[a-z0-9-]+\.push\.apple\.com"
    r"|[a-z0-9-]+\.notify\.windows\.com)/[!-~]{1,1900}"
)
MOST_BROWSERS = 10  # For one account. The newest are kept.
SECRET_BYTES = 16


def signing_key() -> Any:
    stored, _is_new = PushKey.objects.get_or_create(pk=1, defaults={"pem": new_key()})
    return Vapid.from_pem(stored.pem.encode())


def new_key() -> str:
    key = Vapid()
    key.generate_keys()
    return key.private_pem().decode()


def public_key() -> str:
    """As a browser wants it, to subscribe."""
    point = signing_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def subscribe(user: User, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    if settings.DEMO:
        raise Refusal(_("The demo contacts nobody."))
    if not ENDPOINT.fullmatch(endpoint):
        raise Refusal(
            _("Inkhorn sends notifications only through Google, Mozilla, Apple and Microsoft. Try another browser.")
        )
    keys = checked_keys(p256dh, auth)
    with transaction.atomic():
        Subscription.objects.filter(Q(session=session_key) | Q(endpoint=endpoint)).delete()
        signed_with = user.get_session_auth_hash()
        user.subscriptions.create(session_id=session_key, signed_with=signed_with, endpoint=endpoint, **keys)
        for older in user.subscriptions.order_by("-pk")[MOST_BROWSERS:]:
            older.delete()


def checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    """Keys that nothing can be encrypted to are refused now, and not found out at the first call."""
    try:
        point, secret = (base64.urlsafe_b64decode(f"{each}==") for each in (p256dh, auth))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        key = None
    if key is None or len(secret) != SECRET_BYTES:
        raise Refusal(_("The browser gave keys that do not work. Try again."))
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return {"p256dh": base64.urlsafe_b64encode(point).decode(), "auth": base64.urlsafe_b64encode(secret).decode()}


def unsubscribe(session_key: str) -> None:
    Subscription.objects.filter(session=session_key).delete()


def is_subscribed(session_key: str) -> bool:
    return Subscription.objects.filter(session=session_key).exists()
