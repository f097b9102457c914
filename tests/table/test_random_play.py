"""Random evenings in both games, played through the pages. Set EVENINGS for a longer run."""

import os
from random import Random

import pytest
from django.apps import apps

from campaigns.actor import Actor
from campaigns.models import Campaign, Entry, Member, Row, TelevisionLink, Undo
from campaigns.undo import undo
from inkhorn.demo import ferryman, salt_road
from rules import dice
from sheets import cast
from sheets.models import Character
from table.game import GAMES
from tests.helpers import fresh
from tests.monkey import Monkey

MARKUP = "<u id=x>'\"{a}%s"
WORDS = [MARKUP, "Ride", "Swim +2", "Storm lantern"]


def state():
    """Every live row, less the bookkeeping that undo leaves alone."""
    return {
        (model._meta.label, row["pk"]): {
            name: value for name, value in row.items() if name not in {*model.UNLOGGED, "real_dice"}
        }
        for model in apps.get_models()
        if issubclass(model, Row | Campaign) and model is not TelevisionLink  # That is revoked, and never undone.
        for row in model.objects.values("pk", *(field.attname for field in model._meta.concrete_fields))
        if not row.get("removed")
    }


def seat_monkeys(gm, random):
    players = [Actor.from_member(member) for member in Member.objects.filter(role="player").order_by("pk")]
    pages = [f"sheet:{Character.objects.get(player=player.user).pk}" for player in players]
    npc = Character.objects.filter(npc=True).earliest("pk")
    others = [
        "cast:0",
        "shelf-creature:1",
        "shelf-table:1",
        f"sheet:{npc.pk}",
        pages[0].replace("sheet", "edit"),
        pages[1].replace("sheet", "guide"),
    ]
    seats = [(gm, "screen:0"), (gm, "screen:0"), (gm, random.choice(others)), *zip(players, pages, strict=True)]
    seats.append((players[2], random.choice(["party:0", "more:0", "fight:0"])))
    seats.append((gm, "television:0"))
    return [Monkey(actor, page, random, WORDS) for actor, page in seats]


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 2))))
@pytest.mark.parametrize("story", [ferryman, salt_road], ids=["vaesen", "knack"])
def test_live_pages_equal_fresh_ones_keep_secrets_and_everything_undoes(db, monkeypatch, story, seed):
    random = Random(seed)
    monkeypatch.setattr(dice, "SystemRandom", lambda: random)
    story.play()
    gm = Actor.from_member(Member.objects.get(role="gm"))
    lurker = cast.create_npc(gm, GAMES[gm.campaign.game].sheet, "Lurker")
    start, first = state(), fresh(gm.campaign).revision
    monkeys = seat_monkeys(gm, random)

    for step in range(120):
        random.choice(monkeys).act()
        monkeys = [monkey for monkey in monkeys if monkey.catch_up()]
        assert not monkeys[step % len(monkeys)].stale()

    revealed = Entry.objects.filter(diffs__field="hidden", diffs__after=False, fact__icontains="Lurker").exists()
    for monkey in monkeys:
        assert "<u id=x>" not in monkey.heard
        assert (monkey.actor.is_gm and monkey.page != "television:0") or revealed or lurker.name not in monkey.heard

    played = Entry.objects.filter(revision__gt=first).exclude(undo=Undo.NOBODY)
    assert played.count() > 25
    for entry in played.order_by("-revision"):
        undo(gm, entry.pk)
    assert state() == start
