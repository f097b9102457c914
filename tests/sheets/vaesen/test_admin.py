import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.models import User
from campaigns.undo import undo
from sheets.vaesen import items
from sheets.vaesen.conditions import set_condition
from tests.helpers import Visitor, fresh, last_entry


@pytest.fixture
def owner(client, db):
    client.force_login(User.objects.create_superuser("Olle"))
    return client


def drawn_form(owner, row):
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    form = owner.get(address).context["adminform"].form
    return address, {field.name: field.value() for field in form if field.value() is not None}


def test_clear_conditions_does_what_the_sheet_does(owner, player, signe):
    results = []
    for clear in (
        lambda: Visitor(player).post("vaesen:clear", signe.pk),
        lambda: owner.post(
            reverse("admin:vaesen_sheet_changelist"), {"action": "clear_conditions", "_selected_action": signe.pk}
        ),
    ):
        set_condition(player, signe.pk, "angry", True)
        set_condition(player, signe.pk, "physically_broken", True)
        clear()
        results.append((fresh(signe).marks, last_entry().text, last_entry().diffs.count()))
    assert results == [(set(), "Signe is no longer Physically Broken and Angry", 2)] * 2
    assert last_entry().author == "Olle (admin)"


def test_a_correction_is_logged_reaches_open_pages_and_can_be_undone(owner, gm, player, signe):
    watching = Visitor(player, f"sheet:{signe.pk}")
    address, data = drawn_form(owner, signe)
    assert owner.post(address, data | {"xp": 7}).status_code == 302
    assert last_entry().text == "Olle (admin) corrected XP for Signe Dahl"
    assert "7 XP" in watching.poll().text
    undo(gm, last_entry().pk)
    assert fresh(signe).xp == 0


def test_a_correction_leaves_other_text_as_it_was(owner, signe):
    signe.notes = "One\nTwo"
    signe.save()
    address, data = drawn_form(owner, signe)
    owner.post(address, data | {"xp": 7, "notes": "One\r\nTwo"})
    assert (fresh(signe).notes, last_entry().diffs.count()) == ("One\nTwo", 1)


def test_a_form_drawn_before_the_row_changed_is_refused(owner, player, signe):
    address, data = drawn_form(owner, signe)
    set_condition(player, signe.pk, "angry", True)
    assert "changed after you opened it" in owner.post(address, data | {"xp": 7}).text
    assert (fresh(signe).angry, fresh(signe).xp) == (True, 0)


def test_deleting_only_marks_a_row_removed(owner, player, signe):
    item = items.add_item(player, signe.pk, "gear", "Salt")
    owner.post(reverse("admin:vaesen_item_delete", args=[item.pk]), {"post": "yes"})
    assert (fresh(item).removed, last_entry().text) == (True, "Olle (admin) removed Signe’s Salt")


def test_every_admin_page_opens(owner, player, signe):
    items.add_item(player, signe.pk, "gear", "Salt")
    for model in admin.site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert owner.get(reverse(f"{route}_changelist"), {"q": "a"}).status_code == 200
        if row := model._default_manager.first():
            assert owner.get(reverse(f"{route}_change", args=[row.pk])).status_code == 200
