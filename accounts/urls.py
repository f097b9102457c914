from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from accounts import views
from accounts.forms import SignInForm

sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)
password = auth.PasswordChangeView.as_view(template_name="accounts/password.html", success_url=reverse_lazy("home"))
reset = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/reset.html", post_reset_login=True, success_url=reverse_lazy("home")
)

urlpatterns = [
    path("reset/<uidb64>/<token>/", reset, name="reset"),
    path("first-run/<token>/", views.create_owner, name="first-run"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", password, name="password"),
]
