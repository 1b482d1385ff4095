import pytest
from django.db.models import F, Model
from django.http import Http404

from akkad.web.queries import Prepared
from sheets.models import Member


@Prepared
def seats(party, user):
    return Member.objects.select_related("user").filter(user=user, party=party)


def test_a_prepared_query_reads_each_callers_own_rows_afresh(campaign, gm, player, stranger):
    assert [seats.first(campaign.pk, user.pk).user for user in (gm, player)] == [gm, player]
    assert seats(campaign.pk, stranger.pk) == []
    Member.objects.filter(user=player).update(role="gm")
    assert seats.or_404(campaign.pk, player.pk).is_gm


def whole(row):
    """All that it holds, with its types and the rows joined to it."""
    if not isinstance(row, Model):
        return repr(row)
    state = row._state
    joined = {name: whole(other) for name, other in state.fields_cache.items()}
    values = {name: repr(value) for name, value in vars(row).items() if name != "_state"}
    return type(row), values, joined, state.adding, state.db


@pytest.mark.parametrize(
    "shaped",
    [
        lambda seats: seats,
        lambda seats: seats.select_related("party", "user", "deputy__user"),
        lambda seats: seats.select_related("user").only("role", "user__username"),
        lambda seats: seats.annotate(since=F("user__date_joined")).defer("joined"),
        lambda seats: seats.annotate(name=F("user__username")).values_list("name", "joined", "is_practice"),
        lambda seats: seats.values_list("joined", flat=True),
        lambda seats: seats.values_list("role").distinct(),
    ],
)
def test_it_gives_what_the_orm_gives(campaign, gm, player, shaped):
    Member.objects.filter(user=player).update(deputy=Member.objects.get(user=gm))

    def build(party):
        return shaped(Member.objects.filter(party=party).order_by("-pk"))

    expected = [whole(row) for row in build(campaign.pk)]
    assert len(expected) > 1
    assert [whole(row) for row in Prepared(build)(campaign.pk)] == expected


@pytest.mark.parametrize(
    "shaped", [lambda seats: seats.values(), lambda seats: seats.prefetch_related("user")]
)
def test_a_shape_that_it_cannot_give_is_refused(campaign, shaped):
    with pytest.raises(TypeError, match="A prepared query cannot"):
        Prepared(lambda party: shaped(Member.objects.filter(party=party)))(campaign.pk)


@pytest.mark.parametrize("user", [None, 2**40])
def test_an_id_that_nothing_can_have_finds_nothing(campaign, user):
    with pytest.raises(Http404):
        seats.or_404(campaign.pk, user)
