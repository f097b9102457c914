import gc

import pytest
from django.db.models import F

from campaigns import edits, journal
from campaigns.actor import Actor
from campaigns.models import Entry, JournalPage, Member
from inkhorn.demo import ferryman, salt_road
from orm.prepared import PreparedQuery, prepared
from sheets import speaking
from sheets.models import Character, Prompt
from sheets.vaesen.models import Upgrade
from tests.factories import MemberFactory
from tests.helpers import Visitor

built = []


@prepared
def members(name, ids, removed):
    built.append(removed)
    return Member.objects.filter(pk__in=ids, removed=removed, user__username=name).select_related("user")


def test_a_prepared_query_is_built_once_per_shape_and_sees_fresh_rows(db, django_assert_num_queries):
    ada, bo = (MemberFactory(user__username=name) for name in ("Ada", "B%s'o"))
    with django_assert_num_queries(2):
        assert members("Ada", [bo.pk, ada.pk], False)[0].user.username == "Ada"
        assert members("B%s'o", [bo.pk, bo.pk], False) == [bo]
    Member.objects.update(removed=True)
    assert (members("Ada", [bo.pk, ada.pk], False), members("Ada", [bo.pk, ada.pk], True)) == ([], [ada])
    assert built == [False, True]
    assert members("Ada", [], True) == members("Ada", [10**30], True) == []


@pytest.mark.parametrize(
    "narrow",
    [
        lambda rows: rows.only("role"),
        lambda rows: rows.values(),
        lambda rows: rows.annotate(double=F("pk") * 2),
        lambda rows: rows.prefetch_related("user"),
        lambda rows: Entry.objects.select_related("card"),
        lambda rows: Entry.objects.select_related("card__campaign"),
    ],
)
def test_a_query_that_cannot_be_prepared_is_refused(db, narrow):
    with pytest.raises(TypeError, match="whole rows"):
        prepared(lambda: narrow(Member.objects.all()))()


def test_keywords_and_other_types_are_refused(db):
    with pytest.raises(TypeError, match="by position"):
        members("Ada", [1], removed=True)
    with pytest.raises(TypeError, match="float"):
        members("Ada", [1], 0.5)


def stored(row):
    related = [field.get_cached_value(row) for field in row._meta.fields if field.is_relation and field.is_cached(row)]
    return [[getattr(each, field.attname) for field in each._meta.concrete_fields] for each in (row, *related)]


def test_every_prepared_query_gives_what_its_plain_queryset_does(db, monkeypatch):
    run, met = PreparedQuery.__call__, set()

    def compare(query, *args):
        rows = run(query, *args)
        assert list(map(stored, rows)) == list(map(stored, query.build(*args)))
        met.update([query] if rows else [])
        return rows

    monkeypatch.setattr(PreparedQuery, "__call__", compare)
    ferryman.play()
    salt_road.play()
    for member in Member.objects.order_by("pk"):
        visitor = Visitor(Actor.from_member(member))
        if visitor.actor.is_gm:
            page = journal.add_page(visitor.actor, "A map")
            visitor.post("show", page.pk, members=list(Member.objects.values_list("pk", flat=True)))
            visitor.post("vaesen:request", test="force", sheets=[Character.objects.earliest("pk").pk])
            for name in ("First", "Second"):
                edits.edit(visitor.actor, JournalPage, page.pk, "name", name)
                visitor.post("share", page.pk, on=name == "First")
            visitor.post("undo", speaking.say(visitor.actor, "Oops").pk)
        visitor.client.get(visitor.actor.url("campaign"), follow=True)
        for _tap in range(2):
            visitor.post("say", text="Hello", key="the same")
    gm = Actor.from_member(Member.objects.earliest("pk"))
    Visitor(gm).post("withdraw", Prompt.objects.earliest("pk").pk)
    Upgrade.objects.update(built=True, bonus=1)
    Visitor(gm).open("settings")
    Visitor(gm).open("screen")
    for _tap in range(2):
        Visitor(gm).post("make-television-link")

    ours = {each for each in gc.get_objects() if type(each) is PreparedQuery and "tests" not in each.build.__module__}
    assert {query.build.__name__ for query in ours - met} == set()
