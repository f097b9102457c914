from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from accounts.models import User
from rules.words import _


class NewAccountForm(forms.ModelForm):
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": _("Your name")}
        widgets = {"username": forms.TextInput({"autocomplete": "username", "autofocus": True})}

    def credentials(self) -> tuple[str, str]:
        return self.instance.username, self.cleaned_data["password"]


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": _("That name and password do not match.")}
