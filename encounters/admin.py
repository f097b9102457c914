from django.contrib import admin

from campaigns.admin import NamedAdmin
from encounters.models import Encounter


@admin.register(Encounter)
class EncounterAdmin(NamedAdmin):
    readonly_fields = ["stage", "taken", "rounds"]
