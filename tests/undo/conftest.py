import pytest

from tests.company import fresh, press


class Log:
    """The GM at a campaign's log."""

    def __init__(self, client, campaign):
        self.client, self.party, self.url = client, campaign.party, f"/campaigns/{campaign.pk}/log/"

    @property
    def last(self):
        return self.party.acts.latest("pk")

    @property
    def snapshots(self):
        return [(sheet.snapshot, sheet.title) for sheet in self.party.sheets.order_by("pk")]

    def page(self, *acts):
        return self.client.get(f"{self.url}undo/", {"act": [act.pk for act in acts]})

    def in_the_way(self, *acts):
        return dict(self.page(*acts).context["obstacles"])

    def undo(self, *acts):
        answer = press(self.client, f"{self.url}undo/", act=[act.pk for act in acts])
        assert answer.status_code == 200, answer.text
        assert all(fresh(act).undone for act in acts)

    def redo(self, *acts):
        return press(self.client, f"{self.url}redo/", act=[act.pk for act in acts])


@pytest.fixture
def the_log(browse, gm, campaign):
    return Log(browse(gm), campaign)
