"""Faults of hosting, each answered with what to do about it."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.throttle import LockedOut
from campaigns.announcements import anything_saved
from inkhorn import database
from rules.refusal import Refusal
from rules.words import _
from table.views.errors import not_found, problem, unknown_address

logger = logging.getLogger(__name__)


class AddressMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            return unknown_address(request, 400)
        # Redirecting this to HTTPS would go round in circles.
        if settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_PROTO" not in request.META and request.path != "/healthz":
            text = _(
                "Inkhorn is at {url}. If that is what you opened, its proxy must send the header X-Forwarded-Proto.",
                url=settings.PUBLIC_URL,
            )
            return problem(request, text, 400, settings.PUBLIC_URL)
        return None


class FaultMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Reading goes on, so that people can still export what the server holds open."""
        if request.method != "POST" or database.is_in_place():
            return None
        logger.error(
            "The database in %s has been deleted, moved or emptied. Nothing is being saved.", settings.DATA_DIR
        )
        return problem(request, _("That was not saved: the server’s data folder is gone. Tell its owner."), 503)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return problem(request, str(exception), 422)
        if isinstance(exception, LockedOut):
            return problem(request, _("Too many wrong passwords. Try again in five minutes."), 429, request.path)
        if isinstance(exception, OverflowError):  # An id past 64 bits, which SQLite will not look for.
            return not_found(request, exception)
        if isinstance(exception, DataError):  # PostgreSQL refuses some text that SQLite takes, such as NUL.
            return problem(request, _("That holds a character or a number that cannot be stored."), 422)
        is_damaged = type(exception) is DatabaseError
        if not (is_damaged or isinstance(exception, OperationalError | InterfaceError)):
            return None
        logger.error("The database is down or damaged, or its disk is full: %s", exception)
        if request.method != "POST" or anything_saved():
            return problem(request, _("The server cannot read its database just now. Reload in a moment."), 503)
        return problem(request, _("That was not saved: the server’s disk is full or its database is down."), 503)
