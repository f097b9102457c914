import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from rules.words import _, fold, lazy

NAME_TAKEN = ValidationError(
    lazy("Someone here has that name. If it is you, sign in; if not, add an initial."), "taken"
)
LOOK_ALIKE_ALPHABETS = {"LATIN", "CYRILLIC", "GREEK"}


class UserManager(BaseUserManager["User"]):
    def called(self, name: str) -> list[User]:
        """One account at most, but for twins. Of those, the one that is spelled this way is first."""
        spelling = name.casefold().split()
        users = self.filter(folded=fold(name)).order_by("twin")
        return sorted(users, key=lambda user: user.username.casefold().split() != spelling)

    def get_by_natural_key(self, username: str | None) -> User:
        for user in self.called(username or ""):
            return user
        raise self.model.DoesNotExist

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None) -> User:
        return self.create_user(username, password, is_staff=True, is_superuser=True, may_start_campaigns=True)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(lazy("name"), max_length=40, unique=True)
    folded = models.CharField(max_length=200, editable=False)
    twin = models.PositiveSmallIntegerField(
        default=0, editable=False, help_text="Tells apart old accounts whose names have come to count as one."
    )
    is_active = models.BooleanField(lazy("active"), default=True)
    is_staff = models.BooleanField(lazy("may use the admin"), default=False)
    may_start_campaigns = models.BooleanField(lazy("may start campaigns"), default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folded", "twin"], name="one_account_per_name")]

    def save(self, **options: Any) -> None:
        if self.folded != fold(self.username):
            self.folded = fold(self.username)
            self.twin = 0
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        folded = fold(self.username)
        if not self.username or (self.pk and folded == self.folded):
            return
        if not 0 < len(folded) <= 200 or not folded.isprintable():
            raise ValidationError({"username": _("Use letters that can be seen.")})
        if User.objects.filter(folded=folded).exists():
            raise ValidationError({"username": NAME_TAKEN})
        if any(map(mixes_alphabets, folded.split())):
            raise ValidationError({"username": _("Write each word of the name in one alphabet.")})


def mixes_alphabets(word: str) -> bool:
    """One Cyrillic letter among Latin ones would pass for somebody else's name."""
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
    return len(alphabets & LOOK_ALIKE_ALPHABETS) > 1


class FirstRunLink(models.Model):
    """The one link that can create an owner. Using it deletes it."""

    token = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "first-run link"


class Guess(models.Model):
    """A try at a password that was wrong, or is still being checked."""

    name = models.CharField(max_length=200)
    address = models.CharField(max_length=64)
    device = models.CharField(max_length=32, blank=True, help_text="If it has signed in under this name before.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
