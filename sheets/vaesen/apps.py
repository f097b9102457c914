from django.apps import AppConfig


class VaesenConfig(AppConfig):
    name = "sheets.vaesen"
