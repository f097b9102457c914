"""What a browser remembers of signing in and out, beside its session."""

import secrets
from typing import Any, NamedTuple

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User

COOKIE = "inkhorn_device"
SIGNED_OUT_COOKIE = "inkhorn_signed_out"  # Tells static/js/drafts.js to clear what is kept on the device.
MOST_ACCOUNTS = 10
LIFE = 400 * 24 * 60 * 60  # The longest that browsers allow.


class Device(NamedTuple):
    id: str
    user_ids: list[int]  # Who has signed in on it.


def device_of(request: HttpRequest) -> Device:
    try:
        return Device(*signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE))
    except signing.BadSignature:
        return Device(secrets.token_hex(16), [])


def on_sign_in(request: Any, user: User | None, **signal: object) -> None:
    request.device_user = user


def on_sign_out(request: Any, user: User | None, **signal: object) -> None:
    request.device_user = user
    request.has_signed_out = True


class DeviceMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        secure = settings.SESSION_COOKIE_SECURE
        if getattr(request, "has_signed_out", False):
            response.set_cookie(SIGNED_OUT_COOKIE, "yes", max_age=LIFE, secure=secure, samesite="Lax")
        user = getattr(request, "device_user", None)
        if user and not settings.DEMO:
            device = device_of(request)
            user_ids = list(dict.fromkeys([user.pk, *device.user_ids]))[:MOST_ACCOUNTS]
            value = signing.dumps([device.id, user_ids], salt=COOKIE)
            response.set_cookie(COOKIE, value, max_age=LIFE, secure=secure, httponly=True, samesite="Lax")
        return response
