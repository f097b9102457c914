"""The world changes between an offer and its use. Every button must then work, and every withdrawn one be refused."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from campaigns import edits
from campaigns.actor import Actor
from campaigns.models import Member
from encounters import lineup, rounds
from encounters.models import Encounter
from inkhorn.demo import ferryman, salt_road
from rules import dice
from rules.refusal import Refusal
from sheets.knack import damage
from sheets.models import Character, Helper, Prompt
from sheets.vaesen import conditions, pushing
from sheets.vaesen.models import Roll
from table.game import GAMES
from table.knack.rendering import sheet as sheet_views
from tests.helpers import fresh, taken_back
from tests.monkey import Monkey, address_of, buttons
from tests.table import model_of_the_rules as model

STEPS = 45


def rename(gm, game, random):
    thing = random.choice(game.things[0].objects.of(gm).order_by("pk"))
    edits.edit(gm, type(thing), thing.pk, "name", f"Thing {random.randrange(1000)}")


def remove(gm, game, random):
    """Most often someone whom a card is waiting to act on."""
    npcs = game.sheet.objects.of(gm).filter(npc=True).order_by("pk")
    concerned = npcs.filter(pk__in=Prompt.objects.of(gm).values("about_id"))
    if candidates := concerned or npcs[2:]:
        edits.remove(gm, game.sheet, random.choice(candidates).pk)


def kill(gm, game, random):
    """Most often someone who is helping."""
    party = game.sheet.objects.of(gm).filter(npc=False).order_by("pk")
    sheet = random.choice(party.filter(pk__in=Helper.objects.of(gm).values("character_id")) or party)
    if game.slug == "knack":
        damage.declare(gm, sheet.pk, "dead", not sheet.dead)
    else:
        conditions.set_condition(gm, sheet.pk, "physically_broken", not sheet.physically_broken)


def pass_a_day(gm, game, random):
    game.move_clock(gm.afresh(), model.DAY)


def end_or_start_a_fight(gm, game, random):
    if Encounter.objects.of(gm).filter(stage="running"):
        rounds.end(gm, game.combatant)
    else:
        encounter = lineup.prepare(gm, game.combatant, "Another", "Here, There")
        for npc in Character.objects.of(gm).filter(npc=True).order_by("pk")[:2]:
            lineup.add(gm, game.combatant, encounter.pk, npc.pk, dice.RandomDice())
        rounds.start(gm, game.combatant, encounter.pk, dice.RandomDice())


UPSETS = (rename, remove, kill, pass_a_day, end_or_start_a_fight)


def sent_by(button):
    name = button.attributes.get("name")
    return address_of(button), ((name, button.attributes.get("value") or ""),) if name else ()


def needs_only_a_tap(button):
    return button.attributes.get("form") == "act" or address_of(button).endswith("/push/")


def on_cards(monkey):
    """Each button that needs only a tap: its card, its address and what it sends."""
    cards = {key: part for key, part in monkey.parts.items() if key.startswith("card-")}
    return {(key, *sent_by(each)) for key, card in cards.items() for each in buttons(card) if needs_only_a_tap(each)}


def try_out(monkey, address, data):
    with taken_back():
        return monkey.request(address, data)


def check_buttons(monkey, earlier):
    now = on_cards(monkey)
    for _card, address, data in sorted(now):
        reply = try_out(monkey, address, data)
        assert reply.status_code == 200, ("shown, but refused", address, data, reply.text)
        if pushed := re.search(r"/rolls/(\d+)/push/", address):
            assert model.may_be_pushed(int(pushed[1])), ("shown against the rules", address)
    # A button may have given way to one that opens a tray, and its card may have left the page.
    for card, address, data in sorted(earlier - now):
        if card in monkey.parts and "/undo/" not in address and address not in monkey.parts[card].html:
            assert try_out(monkey, address, data).status_code != 200, ("withdrawn, but accepted", address, data)


def check_a_pill(monkey, game, random):
    """What a pill promises is what it throws."""
    pills = [each for each in buttons(monkey.parts["region-play"]) if each.css_matches(".pill[hx-post]")]
    for pill in random.sample(pills, min(1, len(pills))):
        address, data = sent_by(pill)
        with taken_back():
            assert monkey.request(address, data).status_code == 200, ("shown, but refused", address, data)
            roll = game.roll.objects.latest("pk")
            if game.slug == "vaesen":
                assert pill.text().split()[0] == str(len(roll.faces))
                assert model.one_tap_dice(roll.sheet_id, roll.test_key) in (None, len(roll.faces))
            else:
                promised = pill.text().strip().removeprefix("2d10").replace("−", "-")
                assert int(promised or 0) == sum(term.value for term in roll.terms)


def play(story, seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(dice, "SystemRandom", lambda: random)
    story.play()
    gm, *players = (Actor.from_member(member) for member in Member.objects.order_by("pk"))
    game, checked = GAMES[gm.campaign.game], {}
    seats = [(gm, "screen:0"), *((each, f"sheet:{Character.objects.get(player=each.user).pk}") for each in players)]
    monkeys = [Monkey(actor, page, random, ["Ride", "Lamp"]) for actor, page in seats]
    for _step in range(STEPS):
        actor, watcher = random.choice(monkeys), random.choice(monkeys)
        for _tap in range(2):
            actor.catch_up()
            actor.act()
            model.check_new_rolls(checked)
        watcher.catch_up()
        earlier = on_cards(watcher)
        if random.random() < 0.4:
            with suppress(Refusal):
                random.choice(UPSETS)(gm.afresh(), game, random)
            model.check_new_rolls(checked)
        if not watcher.catch_up():
            continue
        assert not watcher.stale()
        check_buttons(watcher, earlier)
        if "region-play" in watcher.parts:
            check_a_pill(watcher, game, random)
    assert fresh(gm.campaign).revision > STEPS


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 2))))
@pytest.mark.parametrize("story", [ferryman, salt_road], ids=["vaesen", "knack"])
def test_every_button_shown_works_and_every_withdrawn_one_is_refused(db, monkeypatch, story, seed):
    play(story, seed, monkeypatch)


FAULTS = {
    "yesterday's roll can be pushed": (ferryman, Roll, "is_from_today", True),
    "a push is not checked again": (ferryman, pushing, "check_offered", lambda *args, **options: None),
    "a preview leaves out a term": (
        salt_road,
        sheet_views,
        "total",
        lambda terms: sum(term.value for term in terms[:1]),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_random_play_catches_a_fault_that_is_put_back(db, monkeypatch, fault):
    story, *patch = FAULTS[fault]
    monkeypatch.setattr(*patch)
    with pytest.raises(AssertionError):  # noqa: PT012 - any one of these evenings may meet it.
        for seed in range(6):
            with taken_back():
                play(story, seed, monkeypatch)
