import pytest

from campaigns import journal
from campaigns.models import Handout, Member
from campaigns.undo import undo
from tests.helpers import Visitor, fresh
from tests.table.test_editing import picture


@pytest.fixture
def letter(gm):
    return journal.add_page(gm, "The letter", "Come **alone**.")


def test_a_gms_page_is_the_gms_alone_until_shared(gm, player, letter):
    visitor = Visitor(player, "journal:0")
    assert (visitor.open("leaf", letter.pk).status_code, "The letter" in visitor.open("journal", q="alone").text) == (
        404,
        False,
    )
    Visitor(gm).edit(letter, "text", "Come soon.")
    journal.share(gm, letter.pk, True)
    assert "The letter" in visitor.poll().text
    assert "alone" not in visitor.ask("leaf-history", letter.pk).text
    assert visitor.edit(letter, "text", "We went.").status_code == 200


def test_a_handout_reaches_the_chosen_and_stays_among_their_clues(gm, player, friend, letter):
    chosen, other = Visitor(player), Visitor(friend)
    shown = journal.show(gm, letter.pk, [Member.objects.get(user=player.user).pk])
    assert ("<strong>alone</strong>" in chosen.poll().text, "letter" in other.poll().text) == (True, False)
    assert "alone" not in chosen.post("put-away", Handout.objects.get().pk).text
    assert ("a clue" in chosen.open("journal").text, chosen.edit(letter, "text", "x").status_code) == (True, 404)
    undo(gm, shown.pk)
    assert chosen.open("leaf", letter.pk).status_code == 404


def test_markdown_carries_no_markup_script_or_foreign_picture(gm, letter):
    Visitor(gm).edit(letter, "text", "<script>x</script> [a](javascript:alert(1)) ![b](//example.org/b.png)")
    body = Visitor(gm).open("leaf", letter.pk).text.split('class="markdown"')[1].split("</div>")[0]
    assert ("&lt;script&gt;" in body, "<script" in body, 'href="javascript' in body, "<img" in body) == (
        True,
        False,
        False,
        False,
    )


def test_a_page_takes_pictures(gm, letter):
    Visitor(gm).post("illustrate", letter.pk, picture=picture())
    assert fresh(letter).illustrations.get().picture_id in Visitor(gm).open("leaf", letter.pk).text
