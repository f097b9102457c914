from django.apps import AppConfig


class KnackFightsConfig(AppConfig):
    name = "encounters.knack"
    label = "knack_fights"
