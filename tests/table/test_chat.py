import pytest

from campaigns import journal
from campaigns.models import Entry
from rules.refusal import Refusal
from sheets import cast, characters, library, speaking
from sheets.vaesen import items
from sheets.vaesen.models import Sheet
from tests.factories import seat
from tests.helpers import Visitor, dice, last_entry, log_of, text


def say(actor, words, speaker=None, faces=()):
    return speaking.say(actor, words, speaker and speaker.pk, dice(*faces))


def readers(words, *actors):
    return [words in log_of(actor) for actor in actors]


@pytest.mark.parametrize("start", ["/w Nils", "/W nils:", "/whisper NILS,", "\\w @Nils", "/w {name}", "/w {user}"])
def test_a_whisper_reaches_one_player_and_the_gm(gm, player, friend, nils, start):
    bystander = seat(gm.campaign)
    say(player, start.format(name=nils.name, user=friend.user.username) + " the key is in the well")
    assert last_entry().content.text == "the key is in the well"
    assert readers("in the well", gm, player, friend, bystander) == [True, True, True, False]
    assert "the GM can read too" in log_of(friend)
    assert "in the well" not in Visitor(bystander).open("export-campaign").text + Visitor(gm).open("television").text


def test_a_whisper_to_the_gm_reaches_no_other_player(gm, player, friend):
    say(player, "/w gm I pocket it")
    assert readers("I pocket it", gm, player, friend) == [True, True, False]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/wisper Nils hush", "The commands are"),
        ("/wNils hush", "The commands are"),
        ("/", "The commands are"),
        ("/w Anna hush", "name a player"),
        ("/w Wight hush", "name a player"),
        ("/w Nils", "after the name"),
        ("Hello all\n/w Nils hush", "a message of its own"),
        ("/r", "is not dice"),
        ("/r 2d6*3", "is not dice"),
        ("/r 2d6 x 3", "is not dice"),
        ("/r 2d6 + luck", "is not dice"),
        ("/r 60d6+41d6", "100"),
    ],
)
def test_a_command_that_cannot_be_carried_out_posts_nothing(gm, player, nils, typed, cause):
    cast.create_npc(gm, Sheet, "Wight")
    before = Entry.objects.count()
    reply = Visitor(player).post("say", text=typed)
    assert (reply.status_code, cause in reply.text, Entry.objects.count()) == (422, True, before)


def test_a_name_that_could_be_two_people_needs_a_colon(gm, player, friend):
    anna = seat(gm.campaign, "Anna")
    characters.create(friend, Sheet, "Anna Lind", called="Lind")
    with pytest.raises(Refusal, match="two people"):
        say(player, "/w Anna Lind is lying")
    say(player, "/w Anna: Lind is lying")
    assert readers("is lying", anna, friend) == [True, False]


@pytest.mark.parametrize(
    ("typed", "faces", "total", "note"),
    [
        ("/r 2d6+3", (2, 5), 10, ""),
        ("/roll d66", (4, 2), 42, ""),
        ("/R D100 for the weather", (87,), 87, "for the weather"),
        ("/r2T6 - 1d4 3 arrows", (6, 6, 4), 8, "3 arrows"),
    ],
)
def test_typed_dice_are_thrown_and_only_the_gm_takes_them_back(player, typed, faces, total, note):
    card = say(player, typed, faces=faces)
    assert (card.content.total, card.content.note, player.may_undo(card)) == (total, note, False)
    assert f"{total}" in log_of(player)


def test_one_speaks_as_ones_own_character_and_a_hidden_npc_is_someone(gm, player, signe, nils):
    wight = cast.create_npc(gm, Sheet, "Wight")
    say(player, "Who is there?", signe)
    say(gm, "Pay the fare.", wight)
    say(gm, "/r d6", wight, faces=[3])
    assert all(words in log_of(player) for words in ("Signe Who is there?", "Someone Pay the fare.", "Someone rolled"))
    assert "Wight Pay the fare." in log_of(gm)
    visitor = Visitor(player)
    assert "Wight" not in "".join(visitor.open(route).text for route in ("log", "voices", "export-campaign"))
    assert {visitor.post("say", text="Hi", speaker=each.pk).status_code for each in (nils, wight)} == {422}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("One\r\n**two**", "One<br />\n<strong>two</strong>"),
        ("# Loud <b>", "<p>Loud &lt;b&gt;</p>"),
        ("See https://example.org/a.", '<a href="https://example.org/a">'),
        ("![map](https://example.org/m.png)", '<a href="https://example.org/m.png">map</a>'),
        ("[note]: gone", "[note]: gone"),
        ("//shrug", "<p>/shrug</p>"),
    ],
)
def test_a_message_is_simple_markdown(player, typed, shown):
    assert shown in Visitor(player).post("say", text=typed).text


@pytest.mark.parametrize("search", ["ohlen", "OHLEN soren", "søren", "O\u0308hle\u0301n"])
def test_every_search_box_ignores_case_accents_and_word_order(gm, signe, search):
    for name in ("Søren Öhlén", "Somebody Else"):
        cast.create_npc(gm, Sheet, name)
        journal.add_page(gm, name)
        library.shelve(gm, items.blank_item("gear", name))
    visitor = Visitor(gm)
    pages = [visitor.open(route, q=search).text.partition("<aside")[0] for route in ("cast", "journal", "library")]
    pages += [text(visitor.ask("voices", q=search)), text(visitor.ask("suggest", signe.pk, name=search))]
    assert [("Søren Öhlén" in page, "Somebody Else" in page) for page in pages] == [(True, False)] * 5
