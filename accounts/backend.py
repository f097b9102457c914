from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import check_password, make_password
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import throttle
from accounts.models import User
from orm.prepared import prepared


@prepared
def active_user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class Backend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **others: Any
    ) -> User | None:
        if request is None or username is None or password is None:
            return None
        users = User.objects.called(username)
        guess = throttle.count_guess(request, username, users)
        if not users:
            make_password(password)  # So that an unknown name takes as long as a known one.
        for user in users:
            # `user.check_password` would hash it anew after an upgrade of Django, and so sign out their other devices.
            if check_password(password, user.password) and self.user_can_authenticate(user):
                throttle.forgive(guess)
                return user
        return None

    def get_user(self, user_id: int) -> User | None:
        return next(iter(active_user(user_id)), None)
