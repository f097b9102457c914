"""Fills a real data folder with both demo stories and things to race for, and prints what a client needs."""

import json

import django


def main():
    django.setup()
    from django.test import Client

    from accounts.models import User
    from campaigns import edits
    from campaigns.actor import Actor
    from campaigns.models import Member
    from encounters.models import Encounter
    from inkhorn.demo import ferryman, salt_road
    from rules.dice import ListedDice
    from rules.turns import stamp
    from sheets.knack import damage
    from sheets.knack.models import Wound
    from sheets.models import Character
    from sheets.vaesen.models import Roll, Sheet

    User.objects.create_superuser("Owner")
    ferryman.play()
    salt_road.play()
    vaesen, knack = (Actor.from_member(member) for member in Member.objects.filter(role="gm").order_by("pk"))
    signe, marit = (Character.objects.get(name=name) for name in ("Signe Dahl", "Marit Voss"))
    edits.edit(vaesen, Sheet, signe.pk, "xp", 5)
    damage.deal_damage(knack, marit.pk, 16, "A fall", ListedDice([2, 4]))
    wound = Wound.objects.latest("pk")
    Wound.objects.filter(pk=wound.pk).update(try_at=knack.campaign.clock)
    roll = Roll.objects.filter(sheet_id=signe.pk).latest("pk")
    sessions = {}
    nils = Character.objects.get(name="Nils Öberg")
    for name, user in {"vaesen": vaesen.user, "knack": knack.user, "signe": signe.player, "nils": nils.player}.items():
        (client := Client()).force_login(user)
        sessions[name] = client.cookies["inkhorn_session"].value
    races = [
        ["vaesen", vaesen.url("vaesen:push", roll.pk), {"price": "angry"}],
        ["vaesen", vaesen.url("vaesen:raise-skill", signe.pk), {"skill": "force"}],
        ["vaesen", vaesen.url("vaesen:next-day") + f"?seen={vaesen.campaign.clock}", {}],
        ["vaesen", vaesen.url("next-turn"), {"seen": stamp(Encounter.objects.of(vaesen).get().turns)}],
        ["knack", knack.url("knack:heal", wound.pk), {}],
        ["knack", knack.url("knack:advance") + f"?seen={knack.afresh().campaign.clock}", {"minutes": 10}],
    ]
    print(json.dumps({"sessions": sessions, "races": races}))


main()
