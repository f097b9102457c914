import pytest

from campaigns import journal
from campaigns.models import Handout, Member
from campaigns.undo import undo
from table.rendering.markdown import markdown
from tests.helpers import Visitor, fresh, last_entry
from tests.table.test_editing import picture


@pytest.fixture
def letter(gm):
    return journal.add_page(gm, "The letter", "Come **alone**.")


def test_a_gms_page_is_the_gms_alone_until_shared(gm, player, letter):
    visitor = Visitor(player, "journal:0")
    assert (
        visitor.open("journal-page", letter.pk).status_code,
        "The letter" in visitor.open("journal", q="alone").text,
    ) == (
        404,
        False,
    )
    Visitor(gm).edit(letter, "text", "Come soon.")
    journal.share(gm, letter.pk, True)
    assert "The letter" in visitor.poll().text
    assert "alone" not in visitor.ask("page-history", letter.pk).text
    assert visitor.edit(letter, "text", "We went.").status_code == 200


def test_a_handout_reaches_the_chosen_and_stays_among_their_clues(gm, player, friend, letter):
    chosen, other = Visitor(player), Visitor(friend)
    shown = journal.show(gm, letter.pk, [Member.objects.get(user=player.user).pk])
    assert ("<strong>alone</strong>" in chosen.poll().text, "letter" in other.poll().text) == (True, False)
    assert "alone" not in chosen.post("put-away", Handout.objects.get().pk).text
    assert ("a clue" in chosen.open("journal").text, chosen.edit(letter, "text", "x").status_code) == (True, 404)
    undo(gm, shown.pk)
    assert chosen.open("journal-page", letter.pk).status_code == 404


def test_markdown_carries_no_markup_script_or_foreign_picture(gm, letter):
    Visitor(gm).edit(letter, "text", "<script>x</script> [a](javascript:alert(1)) ![b](//example.org/b.png)")
    body = Visitor(gm).open("journal-page", letter.pk).text.split('class="markdown"')[1].split("</div>")[0]
    assert ("&lt;script&gt;" in body, "<script" in body, 'href="javascript' in body, "<img" in body) == (
        True,
        False,
        False,
        False,
    )


def test_a_page_takes_pictures(gm, letter):
    Visitor(gm).post("illustrate", letter.pk, picture=picture())
    assert fresh(letter).illustrations.get().picture_id in Visitor(gm).open("journal-page", letter.pk).text


def show(gm, page, *players):
    return journal.show(gm, page.pk, [Member.objects.get(user=player.user).pk for player in players])


def everything_seen(visitor, page):
    routes = [("journal-page", page.pk), ("journal",), ("television",), ("export-campaign",)]
    found = visitor.open("journal", q="forged").text.count(visitor.actor.url("journal-page", page.pk))
    return "".join(visitor.open(*route).text for route in routes) + "forged" * found


def test_a_player_keeps_a_page_as_it_was_shown_until_it_is_shown_again(gm, player, letter):
    visitor = Visitor(player, f"journal-page:{letter.pk}")
    show(gm, letter, player)
    Visitor(gm).edit(letter, "text", "Come **alone**. It is forged.")
    Visitor(gm).edit(letter, "name", "The forged letter")
    Visitor(gm).post("illustrate", letter.pk, picture=picture())
    token = letter.illustrations.get().picture_id
    seen = everything_seen(visitor, letter) + visitor.poll().text
    assert ["alone" in seen, "forged" in seen, token in seen] == [True, False, False]
    assert "Petra holds an earlier version" in Visitor(gm).open("journal-page", letter.pk).text

    again = show(gm, letter, player)
    seen = everything_seen(visitor, letter)
    assert ["forged" in seen, token in seen] == [True, True]
    assert len(visitor.open("export-campaign").text.split('"picture": 1')) == 2
    undo(gm, again.pk)
    assert "It is forged" not in everything_seen(visitor, letter)


def test_the_gm_sees_who_holds_a_page_and_can_take_it_back(gm, player, friend, letter):
    show(gm, letter, player, friend)
    assert "shown to Petra and Folke" in Visitor(gm).open("journal").text
    Visitor(gm).post("take-back", Handout.objects.get(user=player.user).pk)
    assert "alone" not in everything_seen(Visitor(player), letter)
    assert "alone" in Visitor(friend).open("journal-page", letter.pk).text
    undo(gm, last_entry().pk)
    assert "alone" in Visitor(player).open("journal-page", letter.pk).text


def test_a_players_new_page_says_who_can_read_it(player):
    page = journal.add_page(player, "My theory")
    assert "Everyone at the table can read" in Visitor(player).open("journal-page", page.pk).text


@pytest.mark.parametrize(
    "text",
    [
        "[a]: /" + "x" * 50_000 + "\n\n" + "[a] " * 12_400,
        "|a" * 5000 + "\n" + "|-" * 5000 + "\n" + "a\n" * 39_000,
        "[" * 100_000,
        ">" * 100_000,
    ],
    ids=["references", "ragged", "brackets", "quotes"],
)
def test_no_text_makes_a_vast_page(text):
    assert len(markdown(text)) < 5 * len(text)


def test_headings_tables_and_line_breaks_work():
    html = markdown("# Title\none\ntwo\n\n| a | b |\n|---|---|\n| 1 |")
    assert ["<h2>Title</h2>" in html, "one<br" in html, html.count("<td>")] == [True, True, 2]
