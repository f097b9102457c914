"""Signing in, throttled by django-axes."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from orm.prepared import prepared
from rules.words import fold


@prepared
def active_user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class Backend(AxesStandaloneBackend, ModelBackend):
    """One backend for both jobs, so that `login` need not be told which."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        AxesStandaloneBackend.authenticate(self, request, *args, **credentials)  # Raises while locked out.
        return ModelBackend.authenticate(self, request, *args, **credentials)

    def get_user(self, user_id: int) -> User | None:
        return next(iter(active_user(user_id)), None)


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Names match in any letter case, so their failures count together."""
    return fold((credentials or {}).get("username", ""))[:200]
