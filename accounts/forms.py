from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import NAME_TAKEN, User
from rules.words import lazy


class NewAccountForm(forms.ModelForm):
    password = forms.CharField(
        label=lazy("Password"),
        help_text=lazy("At least 8 characters."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": lazy("Your name")}
        widgets = {"username": forms.TextInput({"autocomplete": "username", "autofocus": True})}

    def new_user(self) -> User:
        """Unsaved, because hashing the password is too slow to do inside a transaction."""
        self.instance.set_password(self.cleaned_data["password"])
        return self.instance

    def create(self) -> User | None:
        """None if the name has been taken since it was checked."""
        user = self.new_user()
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("username", NAME_TAKEN)
            return None
        return user

    def existing_user(self, request: HttpRequest) -> User | None:
        """The account with this very name and password, which a form that is sent twice has made already."""
        form = SignInForm(request, self.data)
        return form.get_user() if form.is_valid() else None


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": lazy("That name and password do not match.")}
