from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts import first_run
from accounts.models import User
from campaigns import members
from campaigns.models import Campaign, Invite, Member
from tests.helpers import Visitor, fresh, text

ACCOUNT = {"username": "Åsa Lind", "password": "reeds and bells"}


def member_id(actor):
    return Member.objects.get(user=actor.user).pk


def test_the_first_run_link_makes_the_owner_once(client, db):
    assert client.get("/first-run/guess/").status_code == 404
    link = first_run.new_path()
    client.post(link, ACCOUNT)
    assert User.objects.get().is_superuser
    assert Client().get(link).status_code == 404


def test_the_owner_starts_a_campaign_and_lands_on_the_screen(client, db):
    client.post(first_run.new_path(), ACCOUNT)
    page = client.post("/", {"name": "The Mill", "game": "vaesen"}, follow=True)
    assert "Invite your players" in text(page)


def test_an_invited_player_cannot_start_campaigns(player):
    Visitor(player).client.post("/", {"name": "Mine", "game": "vaesen"})
    assert Campaign.objects.count() == 1


def test_an_invite_takes_a_name_and_a_password_and_lasts_between_game_nights(client, gm):
    page = client.post(f"/join/{members.invite(gm).token}/", ACCOUNT, follow=True)
    assert "Who will you play?" in text(page)
    assert client.session.get_expiry_age() > 100 * 24 * 3600


def test_a_name_is_the_same_in_any_letter_case(client, gm):
    link = f"/join/{members.invite(gm).token}/"
    client.post(link, ACCOUNT)
    other = ACCOUNT | {"username": "åsa  lind "}
    assert "Someone here has that name" in Client().post(link, other | {"password": "another phrase"}).text
    assert Client().post("/sign-in/", other).status_code == 302


def test_joining_twice_keeps_one_seat_and_its_role(gm):
    assert members.join(gm.user, members.invite(gm).token).is_gm


def test_a_revoked_or_expired_link_makes_no_account(client, gm):
    revoked, expired = members.invite(gm), members.invite(gm)
    Visitor(gm).post("revoke", revoked.pk)
    Invite.objects.filter(pk=expired.pk).update(expires=timezone.now() - timedelta(seconds=1))
    for invite in (revoked, expired):
        assert "expired or been revoked" in client.post(f"/join/{invite.token}/", ACCOUNT).text
    assert User.objects.count() == 1


def test_an_invite_opened_on_the_server_itself_names_the_home_network(gm, settings):
    settings.LAN_HOSTS = ["inkhorn-box.local"]
    token = members.invite(gm).token
    tray = Visitor(gm).client.get(gm.url("invites"), headers={"host": "localhost:8000"}, SERVER_PORT="8000")
    assert f"http://inkhorn-box.local:8000/join/{token}/" in tray.text


def test_a_removed_member_loses_access_and_their_character_stays(gm, player, signe):
    Visitor(gm).post("remove-member", member_id(player))
    assert Visitor(player).open("sheet", signe.pk).status_code == 404
    assert (fresh(signe).removed, fresh(signe).player) == (False, None)


def test_a_campaign_keeps_a_gm(gm, player):
    assert "needs a GM" in Visitor(gm).post("role", member_id(gm), role="player").text
    assert "needs a GM" in Visitor(gm).post("remove-member", member_id(gm)).text
    Visitor(gm).post("role", member_id(player), role="gm")
    Visitor(gm).post("role", member_id(gm), role="player")
    assert (player.afresh().is_gm, gm.afresh().is_gm) == (True, False)


def test_a_character_is_handed_to_another_player(gm, player, friend, signe):
    Visitor(gm).post("hand-over", signe.pk, member=member_id(friend))
    assert Visitor(player).post("vaesen:roll", signe.pk, test="agility").status_code == 404
    assert Visitor(friend).post("vaesen:roll", signe.pk, test="agility").status_code == 200


def test_deleting_needs_the_name_and_then_erases_everything(gm, player, signe):
    Visitor(player).post("vaesen:add-item", signe.pk, kind="gear", name="Salt")
    Visitor(player).post("vaesen:roll", signe.pk, test="agility")
    assert Visitor(gm).post("delete", name="The Mil").status_code == 422
    assert Visitor(player).post("delete", name="The Mill").status_code == 422
    Visitor(gm).post("delete", name="the mill")
    kept = [model for model in apps.get_models() if model._default_manager.exists()]
    assert {model._meta.app_label for model in kept} == {"accounts", "auth", "contenttypes", "sessions"}


def test_a_removed_member_cannot_come_back_by_a_link_that_they_knew(gm, player):
    link, visitor = f"/join/{members.invite(gm).token}/", Visitor(player)
    Visitor(gm).post("remove-member", member_id(player))
    assert visitor.client.post(link).status_code == 404
    assert Client().post(link, ACCOUNT).status_code == 404
    assert Client().post(f"/join/{members.open_invites().get().token}/", ACCOUNT).status_code == 302


def test_a_restored_character_of_a_removed_member_is_the_gms(gm, player, signe):
    Visitor(player).post("remove", "vaesen.sheet", signe.pk)
    Visitor(gm).post("remove-member", member_id(player))
    Visitor(gm).post("restore", signe.pk)
    assert (fresh(signe).removed, fresh(signe).player) == (False, None)
