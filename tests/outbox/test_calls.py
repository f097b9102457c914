"""What calls a person: on their pages, and by Web Push."""

import json
import re
from base64 import urlsafe_b64decode

import pytest
from py_vapid import Vapid

from campaigns import journal
from campaigns.actor import url
from campaigns.models import Member
from campaigns.models.outlets import Subscription
from campaigns.undo import undo
from rules.knack.modifiers import Setup
from sheets import speaking
from sheets.knack import rolls as knack_rolls
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from story import clues
from table.outbox import subscriptions
from table.rendering.calls import calls
from table.state import Table
from tests.factories import KnackSheetFactory
from tests.helpers import Visitor, text
from tests.stand_in import Phone


def called(actor):
    viewer = actor.afresh()
    return [call.text for call in calls(Table(viewer.campaign), viewer)]


def subscribed(actor, **changes):
    visitor, phone = Visitor(actor), Phone()
    phone.reply = visitor.client.post("/notifications/", {"endpoint": phone.endpoint, **phone.keys, **changes})
    return visitor, phone


@pytest.fixture
def settle(deliver):
    """Long enough for a call to be noticed and sent."""
    return lambda: [deliver(later=True) for _pass in range(2)]


def ask_for_a_test(gm, *sheets):
    Visitor(gm).post("vaesen:request", sheets=[sheet.pk for sheet in sheets], test="agility", needed=1)
    return Prompt.objects.latest("pk")


def test_a_prompt_calls_only_its_player_and_shows_on_the_front_page(gm, player, friend, signe, nils):
    ask_for_a_test(gm, signe)
    assert [called(each) for each in (player, friend, gm)] == [["Signe: Agility"], [], []]
    assert "(1) Your campaigns" in text(Visitor(player).client.get("/"))


@pytest.mark.parametrize("game", ["knack"])
def test_asking_for_help_calls_the_others(gm, player, friend):
    marit, _edda = (KnackSheetFactory(campaign=gm.campaign, player=each.user) for each in (player, friend))
    knack_rolls.ask_for_help(player, marit.pk, Setup(task="Climb"), Stakes())
    assert called(friend) == [f"{marit.short_name} asks for help"]


def test_a_whisper_and_a_clue_call_until_they_are_read_or_taken_back(gm, player, friend, signe, nils, mill):
    whisper = speaking.say(friend, "/w Petra the miller lies")
    finding = clues.give(gm, mill.oar.pk, signe.pk)
    assert [called(each) for each in (friend, gm)] == [[], []]
    assert called(player) == ["Signe found a clue: Oar", "Folke whispered to Petra"]
    live = Visitor(player)
    undo(gm, finding.card_id)
    assert "(1) Folke whispered" in live.poll().text
    assert "badge" not in Visitor(player).post("calls-seen", read_to=whisper.pk).text
    assert called(player) == []


def test_a_push_is_encrypted_signed_and_sent_once(gm, player, signe, service, settle):
    _visitor, phone = subscribed(player)
    ask_for_a_test(gm, signe)
    settle()
    speaking.say(gm, "Something else")
    settle()
    assert phone.received(service) == [{"title": "The Mill", "body": "Signe: Agility", "address": gm.url("campaign")}]
    headers = service.pushed[0].headers
    token, key = re.fullmatch("vapid t=(.+),k=(.+)", headers["Authorization"]).groups()
    claims = json.loads(urlsafe_b64decode(f"{token.split('.')[1]}=="))
    assert (key, claims["aud"], headers["TTL"]) == (subscriptions.public_key(), "https://fcm.googleapis.com", "86400")
    assert Vapid.verify(headers["Authorization"])


def test_a_push_does_not_quote_a_whisper(player, friend, service, settle):
    _visitor, phone = subscribed(player)
    speaking.say(friend, "/w Petra the miller lies")
    settle()
    assert [each["body"] for each in phone.received(service)] == ["Folke whispered to Petra"]


def test_nothing_is_sent_to_someone_who_is_looking(gm, player, signe, service, deliver, settle):
    visitor, _phone = subscribed(player)
    prompt = ask_for_a_test(gm, signe)
    deliver()
    deliver()
    visitor.post("calls-seen", calls=f"prompt-{prompt.pk}")
    settle()
    assert service.asked == []


def test_after_an_outage_only_what_still_waits_is_sent(gm, player, signe, mill, service, settle):
    _visitor, phone = subscribed(player)
    prompt = ask_for_a_test(gm, signe)
    journal.show(gm, mill.loft.pk)
    service.script = [(503, {}, "")]
    settle()
    undo(gm, prompt.card_id)
    settle()
    assert [each["body"] for each in phone.received(service)] == ["The GM shows you The loft"]


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_dead_subscription_is_dropped(gm, player, signe, service, settle, status):
    subscribed(player)
    service.script = [(status, {}, "")]
    ask_for_a_test(gm, signe)
    settle()
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("way", ["sign out", "new password", "removed", "turned off"])
def test_who_has_left_is_sent_nothing(gm, player, friend, service, settle, way):
    visitor, _phone = subscribed(player)
    speaking.say(friend, "/w Petra psst")
    if way == "sign out":
        visitor.client.post(url("sign-out"))
    elif way == "new password":
        player.user.set_password("another one")
        player.user.save()
    elif way == "removed":
        Visitor(gm).post("remove-member", Member.objects.get(user=player.user).pk)
    else:
        visitor.client.post("/notifications/", {"off": ""})
    settle()
    assert service.asked == []


@pytest.mark.parametrize(
    "changes",
    [
        {"endpoint": "http://fcm.googleapis.com/x"},
        {"endpoint": "https://fcm.googleapis.com.example/x"},
        {"endpoint": "https://example.invalid/.push.apple.com/x"},
        {"endpoint": "https://fcm.googleapis.com@example.invalid/x"},
        {"p256dh": "AAAA"},
        {"auth": "é"},
    ],
)
def test_a_strange_subscription_is_refused(player, changes):
    assert (subscribed(player, **changes)[1].reply.status_code, Subscription.objects.count()) == (422, 0)


def test_the_demo_takes_no_subscription(player, settings):
    settings.DEMO = True
    assert "contacts nobody" in subscribed(player)[1].reply.text
    assert not Subscription.objects.exists()


def test_a_call_that_an_undo_brings_back_is_sent(gm, player, signe, service, settle):
    visitor, phone = subscribed(player)
    prompt = ask_for_a_test(gm, signe)
    visitor.post("calls-seen", calls=f"prompt-{prompt.pk}")
    voided = undo(gm, prompt.card_id)
    settle()
    undo(gm, voided.pk)
    settle()
    assert len(phone.received(service)) == 1


def test_a_refused_push_is_tried_again(gm, player, signe, service, settle):
    _visitor, phone = subscribed(player)
    service.script = [(400, {}, "")]
    ask_for_a_test(gm, signe)
    settle()
    settle()
    assert len(phone.received(service)) == 1
