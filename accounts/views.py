from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import first_run
from accounts.forms import NewAccountForm
from accounts.models import User


@transaction.atomic
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if settings.DEMO or not first_run.admits(token):
        raise Http404
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        login(request, User.objects.create_superuser(*form.credentials()))
        return redirect("home")
    return render(request, "accounts/first_run.html", {"form": form})
