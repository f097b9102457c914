"""Every route, as everyone who should not get in."""

import os
import re
from random import Random

import pytest
from django.apps import apps
from django.test import Client
from django.urls import resolve

from campaigns import members
from campaigns.actor import Actor
from campaigns.models import Campaign, Entry, Invite, JournalPage, Member, Role, Row
from encounters.models import Encounter
from inkhorn.demo import ferryman, salt_road
from rules import dice
from sheets.models import Character, Prompt
from table.game import GAMES
from table.live import socket
from tests.access.policy import ACCOUNT, ANYONE, GM, MEMBER, PLAYER, POLICY, routes
from tests.factories import CampaignFactory, MemberFactory, UserFactory, seat
from tests.helpers import Visitor, fresh
from tests.monkey import Monkey

FOREIGN = 900_000
STORIES = pytest.mark.parametrize("story", [ferryman, salt_road], ids=["vaesen", "knack"])


def test_every_route_states_its_policy():
    assert {name for name, _pattern in routes() if not name.startswith("admin:")} == set(POLICY)
    sockets = ["c/<int:campaign_id>/live/", "c/<int:campaign_id>/tv/<link>/live/", ""]  # See test_socket.py.
    assert [str(route.pattern) for route in socket.routes] == sockets


def test_no_admin_page_opens_to_a_gm(gm):
    client = Visitor(gm).client
    for name, pattern in routes():
        if name.startswith("admin:") and name not in ("admin:login", "admin:logout") and "(" not in pattern:
            assert client.get("/" + re.sub("<.*?>", "1", pattern)).url.startswith("/admin/login/"), name


def test_account_pages_send_a_stranger_to_sign_in(db, client):
    for name, pattern in routes():
        if POLICY.get(name) == ACCOUNT:
            assert client.get(f"/{pattern}").url.startswith("/sign-in/")


def real_addresses(gm, owner):
    """Each route of this game, with ids of the owner's rows or else the GM's."""
    game = GAMES[gm.campaign.game]
    sheet = Character.objects.get(player=owner.user)
    rows = {
        "roll_id": apps.get_model(game.slug, "Roll").objects.filter(sheet_id=sheet.pk),
        "combatant_id": game.combatant.objects.filter(character_id=sheet.pk),
        "entry_id": Entry.objects.filter(user=owner.user, card=None, quiet=False),
        "encounter_id": Encounter.objects,
        "prompt_id": Prompt.objects,
        "page_id": JournalPage.objects,
        "thing_id": game.things[0].objects.filter(sheet_id=sheet.pk),
        "invite_id": Invite.objects,
        "member_id": Member.objects.filter(user=owner.user),
    }
    values = {name: getattr(found.last(), "pk", 0) for name, found in rows.items()}
    values |= {"campaign_id": gm.campaign.pk, "label": game.sheet._meta.label_lower, "condition": "angry"}
    for name, pattern in routes():
        if POLICY.get(name) not in (None, ANYONE, ACCOUNT) and name.rpartition(":")[0] in ("", game.slug):
            yield name, "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values.get(found[1], sheet.pk)), pattern)


@STORIES
def test_each_route_refuses_whoever_its_policy_leaves_out(db, story):
    story.play()
    gm, owner, fellow = (Actor.from_member(member) for member in Member.objects.order_by("pk")[:3])
    removed, outsider = seat(gm.campaign, role=Role.GM), seat(CampaignFactory(), role=Role.GM)
    outsiders = [Visitor(removed).client, Visitor(outsider).client]
    Member.objects.filter(user=removed.user).update(removed=True)
    left_out = {MEMBER: [], PLAYER: [Visitor(fellow).client], GM: [Visitor(fellow).client, Visitor(owner).client]}
    members.invite(gm)
    data = {"name": gm.campaign.name, "on": "on", "role": "gm", "clear": "on", "test": "agility", "minutes": 10}
    before, opened, gms = fresh(gm.campaign).revision, 0, Visitor(gm).client

    for name, address in real_addresses(gm, owner):
        is_action = outsiders[0].get(address).status_code == 405

        def send(client, address=address, is_action=is_action):
            return (client.post if is_action else client.get)(address, data, headers={"HX-Request": "true"})

        assert send(Client())["HX-Redirect"].startswith("/sign-in/"), name
        assert [send(client).status_code for client in outsiders] == [404, 404], name
        for client in left_out[POLICY[name]] * (name != "finish-turn"):  # That one takes no id: it ends your own.
            assert send(client).status_code in (404, 422), name
        assert fresh(gm.campaign).revision == before, name
        opened += not is_action and send(gms).status_code == 200
    assert opened > 35


class Shadowed(Monkey):
    """Before each real action, those who may not take it send the very same, and a copy goes with a foreign id."""

    def request(self, address, data=None, since=None):
        if data is not None:
            name, before = resolve(address.partition("?")[0]).view_name, fresh(self.actor.campaign).revision
            for intruder in self.left_out[POLICY[name]]:
                assert Monkey.request(intruder, address, data).status_code in (404, 422), name
            assert fresh(self.actor.campaign).revision == before, name
            for forged in {key for key, value in data if str(value).isdigit() or value == ""}:
                super().request(address, [(key, FOREIGN if key == forged else value) for key, value in data])
        return super().request(address, data, since)


def foreign_rows(game):
    campaign, user = CampaignFactory(game=game.slug), UserFactory(pk=FOREIGN, username="Outlander")
    MemberFactory(pk=FOREIGN, campaign=campaign, user=user)
    sheet = game.sheet.objects.create(id=FOREIGN, campaign=campaign, player=user, name="Outlander")
    game.things[0].objects.create(pk=FOREIGN, campaign=campaign, sheet=sheet, name="Outlander")
    return campaign


@STORIES
def test_real_actions_are_refused_to_others_and_ids_in_forms_reach_no_other_campaign(db, monkeypatch, story):
    random = Random(int(os.environ.get("SEED", 1)))
    monkeypatch.setattr(dice, "SystemRandom", lambda: random)
    story.play()
    gm, *players = (Actor.from_member(member) for member in Member.objects.order_by("pk"))
    idle, player = (Monkey(actor, "log:0", random, []) for actor in (seat(gm.campaign), players[0]))
    seats = [(gm, "screen:0")] * 2 + [(each, f"sheet:{Character.objects.get(player=each.user).pk}") for each in players]
    monkeys = [Shadowed(actor, page, random, ["Ride"]) for actor, page in seats]
    foreign = foreign_rows(GAMES[gm.campaign.game])
    for monkey in monkeys:
        monkey.left_out = {MEMBER: [], PLAYER: [idle], GM: [idle, player]}
    for _ in range(80):
        if (monkey := random.choice(monkeys)).catch_up():
            monkey.act()

    assert len(set().union(*(monkey.pressed for monkey in monkeys))) > 15
    assert not any("Outlander" in monkey.heard for monkey in monkeys)
    assert Campaign.objects.get(pk=foreign.pk).revision == foreign.revision
    for model in (model for model in apps.get_models() if issubclass(model, Row | Entry)):
        for field in (field for field in model._meta.concrete_fields if field.is_relation):
            assert not model.objects.filter(campaign=gm.campaign, **{field.attname: FOREIGN}).exists(), field
