from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import first_run
from accounts.forms import NewAccountForm


@never_cache
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if settings.DEMO:
        raise Http404
    form = NewAccountForm(request.POST or None)
    if first_run.admits(token):
        if not form.is_valid() and first_run.admits(token):
            return render(request, "accounts/first_run.html", {"form": form})
        if form.is_valid() and first_run.create_owner(token, form.new_user()):
            login(request, form.instance)
    if form.is_bound and not request.user.is_authenticated and (user := form.existing_user(request)):
        login(request, user)
    if not request.user.is_authenticated:
        raise Http404
    return redirect("home")
