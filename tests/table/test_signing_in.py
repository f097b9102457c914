import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts import first_run, reset
from accounts.forms import NewAccountForm
from accounts.models import Guess, User
from table.live import hub
from table.rendering.pages import Page
from tests.helpers import Visitor, fresh, text

PASSWORD = "salt and candles"


def sign_in(name, password, address="/sign-in/", **extra):
    return Client().post(address, {"username": name, "password": password}, **extra)


@pytest.mark.parametrize("address", ["/sign-in/", "/admin/login/"])
def test_ten_wrong_passwords_lock_one_name_at_one_address_for_five_minutes(db, address):
    for name in ("Gunnel", "Petra"):
        User.objects.create_superuser(name, PASSWORD)
    for name in ("Gunnel", "GUNNEL") * 5:
        sign_in(name, "a guess", address)
    locked = sign_in("gunnel", PASSWORD, address)
    assert (locked.status_code, "five minutes" in text(locked)) == (429, True)
    assert sign_in("Petra", PASSWORD, address).status_code == 302
    assert sign_in("Gunnel", PASSWORD, address, REMOTE_ADDR="192.0.2.9").status_code == 302
    Guess.objects.update(at=F("at") - timedelta(minutes=6))
    assert sign_in("Gunnel", PASSWORD, address).status_code == 302


def test_a_reset_link_from_the_admin_works_once_and_signs_in(player, client):
    client.force_login(User.objects.create_superuser("Owner"))
    chosen = {"action": "make_reset_links", "_selected_action": player.user.pk}
    link = re.search(r"http://\S+/reset/\S+/(?=<)", client.post("/admin/accounts/user/", chosen, follow=True).text)[0]
    theirs = Client()
    theirs.post(theirs.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert fresh(player.user).check_password(PASSWORD)
    assert theirs.get(player.url("party")).status_code == 200
    assert "has been used" in text(Client().get(link))


def test_a_link_for_one_account_opens_no_other(player, friend):
    mine, theirs = (reset.path(each.user).split("/") for each in (player, friend))
    assert "has been used" in text(Client().get(f"/reset/{theirs[2]}/{mine[3]}/"))


def test_a_new_password_closes_sockets_opened_with_the_old(player, monkeypatch):
    monkeypatch.setattr(hub, "close_old_connections", lambda: None)
    session = Visitor(player).client.session.session_key
    watcher = hub.Watcher(player.user.pk, session, player.user.password, Page("log"), 0)
    assert hub.messages_for(player.campaign.pk, [watcher], set(), True)[watcher] != hub.GONE
    player.user.set_password(PASSWORD)
    player.user.save()
    assert hub.messages_for(player.campaign.pk, [watcher], set(), True)[watcher] == hub.GONE


def test_too_many_actions_are_refused_for_that_account_alone(player, friend, settings, monkeypatch):
    settings.MAX_ACTIONS = 3
    monkeypatch.setattr("table.views.web.time.time", lambda: 1_900_000_000)
    cache.clear()
    assert [Visitor(player).post("say", text="Hello").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert Visitor(friend).post("say", text="Hello").status_code == 200


def test_an_expired_session_or_a_deactivated_account_is_signed_out(player, friend):
    expired, deactivated = Visitor(player), Visitor(friend)
    Session.objects.filter(pk=expired.client.session.session_key).update(expire_date=timezone.now())
    User.objects.filter(pk=friend.user.pk).update(is_active=False)
    assert [each.open("party").status_code for each in (expired, deactivated)] == [302, 302]


def test_advice_on_passwords_reads_as_sentences(player):
    assert "8 characters. Your password" in text(Visitor(player).client.get("/password/"))


def guess_at(name, address, browser=None, password="a guess"):
    return (browser or Client()).post("/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address)


def test_guesses_at_one_name_from_many_addresses_are_slowed_but_a_known_device_gets_in(db):
    User.objects.create_user("Gunnel", PASSWORD)
    phone = Client()
    guess_at("Gunnel", "192.0.2.1", phone, PASSWORD)
    phone.post("/sign-out/")
    statuses = [guess_at("Gunnel", f"192.0.2.{n % 15}").status_code for n in range(21)]
    assert statuses == [200] * 20 + [429]
    assert guess_at("Gunnel", "192.0.2.99", password=PASSWORD).status_code == 429
    assert guess_at("Gunnel", "192.0.2.1", phone, PASSWORD).status_code == 302


@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::{n}"])
def test_guesses_at_many_names_from_one_address_are_slowed(db, address):
    statuses = [guess_at(f"Name {n}", address.format(n=n)).status_code for n in range(31)]
    assert statuses == [200] * 30 + [429]


def test_a_known_device_gets_ten_guesses_and_none_extra_at_other_names(db):
    for name in ("Gunnel", "Petra"):
        User.objects.create_user(name, PASSWORD)
    phone = Client()
    guess_at("Petra", "192.0.2.1", phone, PASSWORD)
    for n in range(20):
        guess_at("Gunnel", f"192.0.2.{n}")
    assert guess_at("Gunnel", "192.0.2.50", phone).status_code == 429
    assert [guess_at("Petra", f"192.0.2.{n}", phone).status_code for n in range(11)] == [200] * 10 + [429]


@pytest.mark.parametrize("name", ["Owner\u200b", "O\u00adwner", "\u202eOwner\ufe0f", "Ｏwner", "Owner\u3164"])
def test_what_cannot_be_seen_makes_no_new_name(db, name):
    User.objects.create_user("Owner")
    assert NewAccountForm({"username": name, "password": PASSWORD}).has_error("username", "taken")


@pytest.mark.parametrize(("name", "allowed"), [("\u200b", False), ("\u041ewner", False), ("Олена Berg", True)])
def test_a_name_can_be_seen_and_each_word_is_in_one_alphabet(db, name, allowed):
    assert NewAccountForm({"username": name, "password": PASSWORD}).is_valid() == allowed


def test_any_apostrophe_signs_in(db):
    User.objects.create_user("O’Neil", PASSWORD)
    assert sign_in("o'neil", PASSWORD).status_code == 302


def test_a_used_first_run_link_never_works_again(db):
    link = first_run.new_path()
    Client().post(link, {"username": "Olle", "password": PASSWORD})
    User.objects.update(is_superuser=False)
    assert Client().post(link, {"username": "Thief", "password": PASSWORD}).status_code == 404
    assert first_run.new_path() != link


def test_an_owner_cannot_demote_themselves(db, client):
    client.force_login(owner := User.objects.create_superuser("Olle"))
    client.post(f"/admin/accounts/user/{owner.pk}/change/", {"username": "Olof"})
    assert (fresh(owner).username, first_run.is_open()) == ("Olof", False)
