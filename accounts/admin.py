from django.contrib import admin
from django.contrib.auth import admin as auth

from accounts.models import User


@admin.register(User)
class UserAdmin(auth.UserAdmin):
    list_display = ["username", "may_start_campaigns", "is_staff", "is_active", "last_login"]
    list_filter = ["may_start_campaigns", "is_staff", "is_active"]
    search_fields = ["username"]
    fieldsets = [
        (None, {"fields": ["username", "password", "may_start_campaigns", "is_active"]}),
        ("Admin", {"fields": ["is_staff", "is_superuser", "groups"]}),
    ]
