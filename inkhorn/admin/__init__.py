"""The admin. Its edits and actions go through the same write path as play."""

from django.contrib import admin

from inkhorn.admin import accounts, campaigns, knack, vaesen

__all__ = ["accounts", "campaigns", "knack", "vaesen"]

admin.site.site_header = admin.site.site_title = "Inkhorn admin"
admin.site.index_title = "Corrections are logged, reach open pages at once, and can be undone"
admin.site.enable_nav_sidebar = False  # Its forty links took longer to draw than most lists.
