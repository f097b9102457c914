"""The admin. Its edits and actions go through the same write path as play."""

from importlib import import_module

from django.conf import settings
from django.contrib import admin

for name in ("accounts", "campaigns", "story", *settings.GAMES):
    import_module(f"inkhorn.admin.{name}")

admin.site.site_header = admin.site.site_title = "Inkhorn admin"
admin.site.index_title = "Corrections are logged, reach open pages at once, and can be undone"
admin.site.enable_nav_sidebar = False  # Its forty links took longer to draw than most lists.
