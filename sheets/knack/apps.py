from django.apps import AppConfig


class KnackConfig(AppConfig):
    name = "sheets.knack"
