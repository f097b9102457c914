"""A Discord channel follows the log, whatever the service does."""

import json

import httpx
import pytest
from django.utils import timezone

from campaigns import chat, edits, journal, webhooks
from campaigns.models import Diff, Entry, Handout, JournalPage
from campaigns.models.outlets import Webhook
from campaigns.undo import undo
from rules.refusal import Refusal
from sheets import cast, speaking
from sheets.vaesen.models import Sheet
from story import clues, nights
from table.outbox import discord, sending, worker
from tests.helpers import Visitor, dice, fresh, log_of, text
from tests.sheets.vaesen.steps import roll
from tests.stand_in import HANG, HANG_UP, WEBHOOK


@pytest.fixture
def webhook(gm, service):
    webhooks.connect(gm, WEBHOOK)
    return Webhook.objects.get()


def throw(actor, *faces):
    return chat.roll_plain(actor, len(faces), 10, dice(*faces))


def seconds_left(webhook):
    return (fresh(webhook).due_at - timezone.now()).total_seconds()


def test_with_nothing_turned_on_nobody_is_contacted(player, service, deliver):
    throw(player, 1)
    deliver()
    assert service.asked == []


def test_a_roll_is_posted_once_and_edited_when_it_is_pushed_or_voided(gm, player, signe, webhook, service, deliver):
    rolled = roll(player, signe, "agility", 0)
    deliver()
    (first,) = service.messages
    Visitor(player).post("vaesen:push", rolled.pk, price="exhausted")
    deliver()
    (pushed,) = service.messages
    undo(gm, rolled.card_id)
    deliver()
    deliver()
    assert (first.startswith("**Signe · Agility**"), "Exhausted" in first, "Exhausted" in pushed) == (True, False, True)
    assert (service.messages[0].endswith("~~ Voided"), [each.method for each in service.asked]) == (
        True,
        ["POST", "PATCH", "PATCH"],
    )


def test_only_what_the_table_view_shows_is_posted(gm, player, signe, mill, webhook, service, deliver):
    lurker = cast.create_npc(gm, Sheet, "Zyxwv")
    roll(gm, lurker, "agility", 1)
    chat.roll_plain(player, 1, 6, dice(1), secret=True)
    speaking.say(player, "Zyxwv is only talk")
    speaking.say(gm, "/r 1d6", lurker.pk)
    edits.edit(gm, JournalPage, mill.loft.pk, "text", "**Dust** and [[Zyxwv|a shape]].\n::: secret\nZyxwv\n:::")
    journal.show(gm, mill.loft.pk)
    clues.give(gm, mill.ledger.pk, signe.pk)
    clues.give(gm, mill.oar.pk, None)
    deliver()
    everything = "\n".join(service.messages)
    assert [word in everything for word in ("Zyxwv", "Ledger", "Dust and a shape", "About Oar")] == [
        False,
        False,
        True,
        True,
    ]
    assert len(service.messages) == 3


def test_players_text_stays_text(player, webhook, service, deliver):
    speaking.say(player, "/r 1d6 @everyone <@1> **x** https://a.example :x:")
    deliver()
    assert r"\@everyone \<\@1\> \*\*x\*\* https\:\/\/a\.example \:x\:" in service.messages[0]
    assert json.loads(service.asked[0].body)["allowed_mentions"] == {"parse": []}


def test_a_long_scene_is_cut_to_fit(gm, mill, webhook, service, deliver):
    edits.edit(gm, JournalPage, mill.loft.pk, "text", "🕯." * 3000)
    journal.show(gm, mill.loft.pk)
    deliver()
    assert service.messages[0].endswith("…")


@pytest.mark.parametrize(
    "trouble", [HANG, HANG_UP, (500, {}, ""), (403, {}, "<html>"), (302, {"Location": "https://discord.com/x"}, "")]
)
def test_trouble_loses_nothing_and_repeats_nothing(player, webhook, service, deliver, monkeypatch, caplog, trouble):
    monkeypatch.setattr(sending, "TIMEOUT", httpx.Timeout(5, read=0.3 if trouble == HANG else 5))
    for face in (1, 2, 3):
        throw(player, face)
    service.script = [None, trouble]
    deliver()
    deliver()
    assert (len(service.asked), seconds_left(webhook) > 1) == (2, True)
    deliver(later=True)
    assert [message[-1] for message in service.messages] == ["1", "2", "3"]
    assert ("Could not deliver" in caplog.text, "Secret" in caplog.text) == (True, False)


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": "40"}, {}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "39.9"}, {"id": "9"}),
    ],
)
def test_a_rate_limit_is_waited_out(player, webhook, service, deliver, answer):
    for face in (1, 2):
        throw(player, face)
    service.script = [answer]
    deliver()
    assert (len(service.asked), 30 < seconds_left(webhook) <= 40) == (1, True)
    deliver(later=True)
    assert service.messages[-1][-1] == "2"


def test_a_second_worker_does_not_post_again(player, webhook, service):
    throw(player, 1)
    (first,), (second,) = list(worker.due()), list(worker.due())
    unposted = list(discord.changes(second, second.campaign.revision))
    worker.deliver(first)
    with pytest.raises(sending.Postponed):
        discord.publish(second, *unposted[0])
    assert len(service.asked) == 1


def test_a_backlog_keeps_its_order(gm, player, signe, webhook, service, deliver, monkeypatch):
    monkeypatch.setattr(discord, "BATCH", 2)
    first = roll(player, signe, "agility", 1)
    for face in (1, 2, 3):
        throw(player, face)
    nights.pin(gm, first.card_id, True)
    for _pass in range(4):
        deliver()
    assert ["Agility" in message for message in service.messages] == [True, False, False, False]


def test_a_deleted_message_stays_deleted(gm, player, webhook, service, deliver):
    card = throw(player, 1)
    deliver()
    undone = undo(gm, card.pk)
    service.script = [(404, {}, {"code": 10008})]
    deliver()
    undo(gm, undone.pk)
    deliver()
    assert (len(service.asked), fresh(webhook).is_dead) == (2, False)


@pytest.mark.parametrize("pasted", [WEBHOOK, f"{WEBHOOK}new"])
def test_the_gm_is_told_of_a_dead_webhook(gm, player, webhook, service, deliver, pasted):
    service.otherwise = 404, {}, {"code": 10015}
    for _pass in range(2):
        throw(player, 1)
        deliver(later=True)
    assert (len(service.asked), "Discord refuses" in log_of(player)) == (1, False)
    assert "(1) Discord refuses" in Visitor(gm).open("screen").text
    assert "Paste a new one" in text(Visitor(gm).open("settings"))
    service.otherwise = None
    webhooks.connect(gm, pasted)
    deliver()
    assert len(service.messages) == 2


def test_a_scene_follows_undo_redo_and_taking_back(gm, player, mill, webhook, service, deliver):
    edits.edit(gm, JournalPage, mill.loft.pk, "text", "Dust")
    shown = journal.show(gm, mill.loft.pk)
    deliver()
    undone = undo(gm, shown.pk)
    deliver()
    undo(gm, undone.pk)
    journal.show(gm, mill.loft.pk)
    journal.show(gm, mill.loft.pk)
    deliver()
    assert ["Dust" in message for message in service.messages] == [True] * 3
    journal.take_back(gm, Handout.objects.get(user=player.user).pk)
    deliver()
    assert ["Dust" in message for message in service.messages] == [False] * 3


def test_a_card_that_cannot_be_drawn_holds_up_no_other(player, webhook, service, deliver, monkeypatch, caplog):
    spoiled, drawn = throw(player, 1), discord.message
    throw(player, 2)
    monkeypatch.setattr(
        discord, "message", lambda table, card, who: {}[0] if card == spoiled else drawn(table, card, who)
    )
    deliver()
    assert (len(service.messages), "Could not draw" in caplog.text) == (1, True)


@pytest.mark.parametrize(
    "address",
    [
        "",
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.example"),
        WEBHOOK.replace("discord.com", "discord.com@example.invalid"),
        WEBHOOK.replace("discord.com", "discord.com:444"),
        f"{WEBHOOK}/../../x",
    ],
)
def test_only_discords_own_address_is_taken(gm, address):
    with pytest.raises(Refusal, match="not a webhook"):
        webhooks.connect(gm, address)


def test_the_demo_takes_none(gm, settings):
    settings.DEMO = True
    with pytest.raises(Refusal, match="demo"):
        webhooks.connect(gm, WEBHOOK)


def test_the_address_is_a_secret(gm, webhook):
    webhooks.connect(gm, f" {WEBHOOK}\n")
    pages = [Visitor(gm).open(route).text for route in ("settings", "log", "export-campaign", "export-pack")]
    assert "Secret-" not in "".join([*pages, str(list(Entry.objects.values())), str(list(Diff.objects.values()))])
    assert Webhook.objects.get() == webhook
