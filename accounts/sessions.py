"""Django's database sessions, with the query that every request makes prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from orm.prepared import prepared


@prepared
def sessions(keys: list[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys)


def unexpired(keys: list[str]) -> list[Session]:
    return [session for session in sessions(keys) if session.expire_date > timezone.now()]


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in unexpired([self.session_key or ""]):
            return self.decode(session.session_data)
        return super().load()  # This drops a key that we did not issue.
