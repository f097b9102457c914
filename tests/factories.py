import factory

from accounts.models import User
from campaigns.actor import Actor
from campaigns.models import Campaign, Member, Role
from sheets.knack import models as knack
from sheets.vaesen import models as vaesen


class UserFactory(factory.django.DjangoModelFactory):
    username = factory.Sequence("Player {}".format)

    class Meta:
        model = User


class CampaignFactory(factory.django.DjangoModelFactory):
    name = "The Mill"
    game = "vaesen"

    class Meta:
        model = Campaign


class MemberFactory(factory.django.DjangoModelFactory):
    user = factory.SubFactory(UserFactory)
    campaign = factory.SubFactory(CampaignFactory)

    class Meta:
        model = Member


class VaesenSheetFactory(factory.django.DjangoModelFactory):
    name = factory.Sequence("Character{} Berg".format)
    physique = precision = logic = empathy = 3

    class Meta:
        model = vaesen.Sheet


class KnackSheetFactory(factory.django.DjangoModelFactory):
    name = factory.Sequence("Character{} Voss".format)

    class Meta:
        model = knack.Sheet


def seat(campaign, name=None, role=Role.PLAYER):
    user = UserFactory(username=name) if name else UserFactory()
    return Actor.from_member(MemberFactory(campaign=campaign, user=user, role=role))
