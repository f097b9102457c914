from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.utils import translation

from rules.words import use_translator


class TableConfig(AppConfig):
    name = "table"

    def ready(self) -> None:
        use_translator(translation)
        for slug in settings.GAMES:
            import_module(f"table.{slug}.game")
        # This reaches every action, and so every kind of fact, card and prompt that the database may hold.
        import_module("table.urls")
