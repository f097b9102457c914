"""Django's database sessions, with the query that every request makes prepared."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import prepared


@prepared
def sessions(keys: list[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys)


def unexpired(keys: list[str]) -> list[Session]:
    return [session for session in sessions(keys) if session.expire_date > timezone.now()]


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in unexpired([self.session_key or ""]):
            return session
        self._session_key = None  # A key that we did not issue must never be taken up.
        return None
