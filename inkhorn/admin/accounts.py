from typing import Any, cast

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import reset
from accounts.models import User
from inkhorn.admin.base import Listing
from sheets.characters import release_account
from table.views.addresses import to_share


@admin.register(User)
class UserAdmin(Listing, auth.UserAdmin):
    list_display = ["username", "may_start_campaigns", "is_staff", "is_active", "last_login"]
    list_filter = ["may_start_campaigns", "is_staff", "is_active"]
    search_fields = ["username"]
    actions = ["make_reset_links"]
    fieldsets = [
        (None, {"fields": ["username", "password", "may_start_campaigns", "is_active"]}),
        ("Admin", {"fields": ["is_staff", "is_superuser", "groups"]}),
    ]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Whoever can change an account can enter it, or make it an owner's."""
        return cast(User, request.user).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return self.has_change_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Only another owner can demote an owner, so there is always one."""
        return ["is_active", "is_staff", "is_superuser"] if obj == request.user else []

    @admin.action(description="Make a link to reset the password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.message_user(request, f"Give {user} this link: {to_share(request, reset.path(user))}")

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Deleting yourself could leave the server with no owner."""
        own = ["Your own account"] if request.user in objs else []
        return [f"{user} (their characters and history stay)" for user in objs], {}, set(), own

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        release_account(cast(User, request.user), obj)
        obj.delete()

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
