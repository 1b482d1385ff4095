import pytest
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


@pytest.mark.parametrize("user", [None, 2**40])
def test_an_id_that_nothing_can_have_finds_nothing(campaign, user):
    with pytest.raises(Http404):
        seats.or_404(campaign.pk, user)
