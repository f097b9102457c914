from sheets import library
from sheets.vaesen import items
from sheets.vaesen.models import Archetype, Headquarters, Upgrade
from tests.helpers import Visitor, fresh, text


def test_the_guide_counts_down_and_warns_but_never_refuses(player, signe):
    visitor = Visitor(player, f"guide:{signe.pk}")
    visitor.post("vaesen:archetype", signe.pk, archetype="doctor")
    visitor.edit(signe, "archetype", "Country doctor")
    steps = text(visitor.edit(signe, "age", "41"))
    assert "2 attribute points left" in steps
    assert "10 skill points left" in steps
    assert "Medicine (main)" in steps
    assert "1 attribute point over" in text(reply := visitor.edit(signe, "physique", 6))
    assert ("Physique usually starts at 2 to 4" in reply.text, fresh(signe).resources) == (True, 4)


def test_a_group_adds_its_own_archetype(gm, player, signe):
    Visitor(gm).post("add-entry", "archetype", name="Ferryman")
    Visitor(gm).post("set-cell", "archetype", Archetype.objects.get().pk, field="resources", value="3 to 5")
    Visitor(player).post("vaesen:archetype", signe.pk, archetype=Archetype.objects.get().token)
    assert (fresh(signe).archetype, fresh(signe).resources) == ("Ferryman", 3)


def test_five_xp_buy_a_rank_to_five_or_a_talent(gm, player, signe):
    library.shelve(gm, items.blank_item("talent", "Nimble", bonus=2))
    signe.xp, signe.force = 14, 5
    signe.save()
    visitor = Visitor(player)
    assert "5 at most" in visitor.post("vaesen:raise-skill", signe.pk, skill="force").text
    visitor.post("vaesen:raise-skill", signe.pk, skill="agility")
    visitor.post("vaesen:learn-talent", signe.pk, name="nimble")
    assert "has 4" in visitor.post("vaesen:raise-skill", signe.pk, skill="agility").text
    assert (fresh(signe).agility, fresh(signe).items[0].bonus) == (3, 2)


def test_resources_are_rolled_without_conditions_or_a_push(player, signe):
    signe.resources, signe.angry, signe.wounded = 4, True, True
    signe.save()
    card = Visitor(player).post("vaesen:roll", signe.pk, test="resources", sixes=0).text
    assert (card.count('class="d6'), "Push" in card) == (4, False)


def test_everyone_keeps_the_headquarters(player, friend):
    Visitor(player).post("vaesen:establish", name="The pilot station")
    assert "already" in Visitor(friend).post("vaesen:establish", name="Another").text
    Visitor(friend).post("vaesen:plan", name="Infirmary", category="facility", cost=4)
    upgrade = Upgrade.objects.get()
    assert "you have 0" in Visitor(player).post("vaesen:buy", upgrade.pk).text
    Visitor(friend).edit(Headquarters.objects.get(), "points", 9)
    for actor in (player, friend):
        Visitor(actor).post("vaesen:buy", upgrade.pk)
    assert (Headquarters.objects.get().points, fresh(upgrade).built) == (5, True)
    assert "Development points: 9 → 5" in text(Visitor(friend).ask("vaesen:headquarters-history"))
