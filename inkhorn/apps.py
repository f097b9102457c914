from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save, pre_migrate


class InkhornConfig(AppConfig):
    name = "inkhorn"

    def ready(self) -> None:
        from accounts import devices
        from campaigns.members import recheck_seats
        from inkhorn.backups import before_migrating

        user_logged_in.connect(devices.on_sign_in)
        user_logged_out.connect(devices.on_sign_out)
        user_logged_out.connect(recheck_seats)
        post_save.connect(recheck_seats, sender=apps.get_model("accounts", "User"))
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("campaigns"))
