from accounts.prepared import prepared
from campaigns.models import Member
from tests.factories import MemberFactory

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
