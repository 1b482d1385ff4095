import pytest
from django.urls import reverse

from tests.company import press


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Chapter 1: First Blood", "First Blood"),
        ("chapter 01 - 7 Swords", "7 Swords"),
        ("Chapter 1—First Blood", "First Blood"),
        ("Chapter 1", "Chapter 1"),
        ("Chapter 1:", "Chapter 1:"),
        ("Chapter 1.5: Interlude", "Chapter 1.5: Interlude"),
        ("Chapter 12: As the forum counts", "Chapter 12: As the forum counts"),
    ],
)
def test_a_title_does_not_repeat_the_chapters_own_number(browse, gm, campaign, typed, kept):
    press(browse(gm), reverse("campaigns:new_chapter", args=[campaign.pk]), title=typed)
    assert campaign.chapters.get().title == kept
    assert campaign.party.acts.latest("pk").sentence == f"Chapter 1 opens: {kept}"


def test_nor_does_an_edited_one(browse, gm, campaign):
    press(browse(gm), reverse("campaigns:new_chapter", args=[campaign.pk]), title="First Blood")
    press(browse(gm), f"{campaign.chapters.get().get_absolute_url()}edit/", title="Chapter 1: The Mill")
    assert str(campaign.chapters.get()) == "Chapter 1: The Mill"
