from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models

from rules.words import _, fold


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True, may_start_campaigns=True)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(_("name"), max_length=40, unique=True)
    folded = models.CharField(max_length=200, unique=True, editable=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("may use the admin"), default=False)
    may_start_campaigns = models.BooleanField(_("may start campaigns"), default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, **options: Any) -> None:
        self.folded = fold(self.username)
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(folded=fold(self.username)).exclude(pk=self.pk).exists():
            taken = _("Someone here has that name. If it is you, sign in; if not, add an initial.")
            raise ValidationError({"username": taken})
