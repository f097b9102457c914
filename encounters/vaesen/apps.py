from django.apps import AppConfig


class VaesenFightsConfig(AppConfig):
    name = "encounters.vaesen"
    label = "vaesen_fights"
