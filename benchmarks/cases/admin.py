from django.contrib import admin

from benchmarks.world import Case, Request
from campaigns.actor import url
from table.game import GAMES


def listing(app: str, model: str | None) -> Case:
    address = url(f"admin:{app}_{model}_changelist")
    return Case(f"Admin: list {app}.{model}", lambda w: Request(w.gm.user, address))


def of(game: str) -> list[Case]:
    """Every list but the other games'."""
    others = tuple(slug for slug in GAMES if slug != game)
    models = [model._meta for model in admin.site._registry if not model._meta.app_label.startswith(others)]
    return [
        Case("Admin: the index", lambda w: Request(w.gm.user, url("admin:index"))),
        *(listing(model.app_label, model.model_name) for model in models),
    ]
