from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class InkhornConfig(AppConfig):
    name = "inkhorn"

    def ready(self) -> None:
        from inkhorn.backups import before_migrating

        pre_migrate.connect(before_migrating, sender=apps.get_app_config("campaigns"))
