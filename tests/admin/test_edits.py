import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from accounts.models import FirstRunLink, Guess
from campaigns.actor import Actor
from campaigns.models import (
    Diff,
    Entry,
    Post,
    PushKey,
    Reminder,
    Subscription,
    TableResult,
    TelevisionLink,
    Thumbnail,
    Webhook,
)
from campaigns.undo import undo
from inkhorn.demo import ferryman, salt_road
from sheets.knack import damage, traits
from sheets.knack.models import Wound
from sheets.vaesen import items
from sheets.vaesen.conditions import set_condition
from sheets.vaesen.models import Item, StartingThing
from story.models import IndexedText, IndexProgress, Mention
from tests.factories import CampaignFactory, KnackSheetFactory, VaesenSheetFactory
from tests.helpers import Visitor, dice, fresh, last_entry


def drawn_form(owner, row):
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    context = owner.get(address).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    fields = [field for form in forms for field in form if field.value() is not None]
    initial = {field.html_initial_name: field.value() for field in fields if field.field.show_hidden_initial}
    return address, {field.html_name: field.value() for field in fields} | initial


def test_a_correction_is_logged_reaches_open_pages_and_can_be_undone(owner, gm, player, signe):
    watching = Visitor(player, f"sheet:{signe.pk}")
    address, data = drawn_form(owner, signe)
    assert owner.post(address, data | {"xp": 7, "reason": "Missed a night"}).status_code == 302
    assert last_entry().text == "Olle (admin) corrected XP for Signe Dahl"
    update = watching.poll().text
    assert ("7 XP" in update, "Missed a night" in update) == (True, True)
    undo(gm, last_entry().pk)
    assert fresh(signe).xp == 0


def test_a_correction_leaves_other_text_as_it_was(owner, signe):
    signe.notes = "One\nTwo"
    signe.save()
    address, data = drawn_form(owner, signe)
    owner.post(address, data | {"xp": 7, "notes": "One\r\nTwo"})
    assert (fresh(signe).notes, last_entry().diffs.count()) == ("One\nTwo", 1)


@pytest.mark.parametrize("what", ["the sheet", "an inline row"])
def test_a_form_drawn_before_a_change_is_refused(owner, player, signe, what):
    address, data = drawn_form(owner, signe)
    set_condition(player, signe.pk, "angry", True) if what == "the sheet" else items.add_item(
        player, signe.pk, "gear", "Salt"
    )
    refusal = owner.post(address, data | {"xp": 7}).text
    assert "changed after you opened it" in refusal
    assert '<a href="?">Open it afresh.</a>' in refusal  # Reloading would post the stale form again.
    assert fresh(signe).xp == 0


def test_inline_edits_deletes_and_additions_are_logged_and_undone(owner, gm, player, signe):
    salt, rope = (items.add_item(player, signe.pk, "gear", name) for name in ("Salt", "Rope"))
    address, data = drawn_form(owner, signe)
    new = {
        name.replace("-0-", "-2-"): value for name, value in data.items() if "-0-" in name and not name.endswith("-id")
    }
    data |= new | {
        "item_set-TOTAL_FORMS": 3,
        "item_set-2-name": "Lamp",
        "item_set-0-bonus": 2,
        "item_set-1-DELETE": "on",
    }
    assert owner.post(address, data).status_code == 302
    assert [(item.name, item.bonus) for item in fresh(signe).items] == [("Salt", 2), ("Lamp", 0)]
    for entry in Entry.objects.filter(author="Olle (admin)").order_by("-pk"):
        undo(gm, entry.pk)
    assert (fresh(signe).items, fresh(salt).bonus) == ([salt, rope], 0)


@pytest.mark.parametrize("game", ["knack"])
def test_the_admin_is_held_to_the_same_validation_as_play(owner, gm):
    sheet = KnackSheetFactory(campaign=gm.campaign)
    traits.add_ratings(gm, sheet.pk, "skill", "Ride 3, Swim 1")
    address, data = drawn_form(owner, sheet)
    stranger = KnackSheetFactory(campaign=CampaignFactory(game="knack"))
    for change, message in (
        ({"trait_set-1-name": "RIDE"}, "already"),
        ({"health": 500}, "99"),
        ({"healer": stranger.pk}, "another campaign"),
    ):
        assert message in owner.post(address, data | change).text
    assert Entry.objects.count() == 1


def test_deleting_only_marks_a_row_removed_and_the_gm_restores_it(owner, gm, signe):
    owner.post(reverse("admin:vaesen_sheet_delete", args=[signe.pk]), {"post": "yes"})
    assert (fresh(signe).removed, last_entry().text) == (True, "Olle (admin) removed Signe Dahl")
    assert "Restore Signe Dahl" in Visitor(gm).open("settings").text
    Visitor(gm).post("restore", signe.pk)
    assert not fresh(signe).removed


def test_deleting_an_account_keeps_its_characters_and_history(owner, gm, player, signe):
    entry = set_condition(player, signe.pk, "angry", True)
    for actor in (player, gm):
        owner.post(reverse("admin:accounts_user_delete", args=[actor.user.pk]), {"post": "yes"})
    olle = last_entry().user
    assert (fresh(signe).player, fresh(entry).author, Actor.find(olle, gm.campaign.pk).is_gm) == (None, "Petra", True)
    owner.post(reverse("admin:accounts_user_delete", args=[olle.pk]), {"post": "yes"})
    assert fresh(olle)


def test_a_list_is_filtered_by_campaign(owner, signe):
    other = VaesenSheetFactory(campaign=CampaignFactory())
    listed = owner.get(reverse("admin:vaesen_sheet_changelist"), {"campaign": other.campaign_id})
    assert list(listed.context["cl"].result_list) == [other]


def test_every_model_has_pages_that_open_and_dice_are_read_only(owner):
    ferryman.play(), salt_road.play()
    ours = {model for model in apps.get_models() if not model.__module__.startswith("django")}
    ours -= {
        FirstRunLink,
        Guess,
        Thumbnail,
        TelevisionLink,
        Mention,
        IndexedText,
        IndexProgress,
        *(Webhook, Post, PushKey, Subscription, Reminder),
    }  # Bookkeeping, and secrets.
    assert ours - set(admin.site._registry) == {Diff, StartingThing, TableResult}  # Inline with their owners.
    for model in ours & set(admin.site._registry):
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert owner.get(reverse(f"{route}_changelist"), {"q": "a"}).status_code == 200
        if row := model._default_manager.first():
            page = owner.get(reverse(f"{route}_change", args=[row.pk]))
            assert page.status_code == 200
            assert model.__name__ not in ("Roll", "Entry") or 'name="_save"' not in page.text


@pytest.mark.parametrize("game", ["knack"])
@pytest.mark.parametrize("names", [("Ride", "ride"), ("Åka", "åka")])
def test_two_new_traits_of_one_name_are_refused(owner, campaign, names):
    sheet = KnackSheetFactory(campaign=campaign)
    address, data = drawn_form(owner, sheet)
    for number, name in enumerate(names):
        data |= {
            f"trait_set-{number}-{key}": value for key, value in {"name": name, "kind": "skill", "rating": 1}.items()
        }
    assert "the same name" in owner.post(address, data | {"trait_set-TOTAL_FORMS": 2}).text
    assert not fresh(sheet).traits


def test_a_full_sheet_can_be_corrected(owner, signe):
    Item.objects.bulk_create(Item(campaign=signe.campaign, sheet=signe, kind="gear", name=n) for n in range(200))
    address, data = drawn_form(owner, signe)
    owner.post(address, data | {"xp": 7})
    assert fresh(signe).xp == 7


@pytest.mark.parametrize("game", ["knack"])
def test_a_wounds_times_are_shown_and_typed_as_the_table_knows_them(owner, gm):
    sheet = KnackSheetFactory(campaign=gm.campaign, health=0)
    damage.deal_damage(gm, sheet.pk, 9, "", dice(1, 1))
    address, data = drawn_form(owner, Wound.objects.get())
    assert data["try_at"] == "Day 1, 08:10"
    owner.post(address, data | {"try_at": "day 1 9:30"})
    assert Wound.objects.get().try_at == 9 * 60 + 30
