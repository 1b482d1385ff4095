import pytest
from django import forms
from django.http import QueryDict
from django.urls import reverse

from akkad.rules.refusal import Refusal
from sheets.fields import WholeNumberField
from sheets.merging import Clash, merged, shown_by
from sheets.models import Sheet
from tests.company import fresh, press
from tests.open_form import Controls, OpenForm, is_clash


class Kit(forms.Form):
    weight = WholeNumberField(required=False)
    blessed = forms.BooleanField(required=False)
    metal = forms.ChoiceField(choices=[("b", "Bronze"), ("i", "Iron"), ("s", "Silver")])
    marks = forms.MultipleChoiceField(choices=[(mark, mark) for mark in "xyz"], required=False)


OPENED = {"weight": 5, "blessed": False, "metal": "b", "marks": ["x", "y"]}
UNTOUCHED = "weight=5&metal=b&marks=y&marks=x"


def save(sent, shown=None, **stored):
    data = QueryDict(sent, mutable=True)
    data["shown"] = shown or shown_by(Kit(initial=OPENED))
    return merged(Kit(data, initial=OPENED | stored)).cleaned_data


def test_every_kind_of_field_that_was_left_alone_keeps_what_is_stored():
    stored = {"weight": None, "blessed": True, "metal": "i", "marks": ["z"]}
    assert save(UNTOUCHED, **stored) == stored


def test_every_kind_of_field_that_was_changed_is_saved():
    typed = {"weight": None, "blessed": True, "metal": "s", "marks": []}
    assert save("weight=&blessed=on&metal=s") == typed


def test_a_number_that_was_only_retyped_counts_as_left_alone():
    assert save(UNTOUCHED.replace("5", "%2B5+"), weight=9)["weight"] == 9


def test_the_same_change_made_twice_is_no_clash():
    assert save(UNTOUCHED.replace("5", "9"), weight=9)["weight"] == 9


def test_a_clash_names_choices_by_their_labels():
    with pytest.raises(Clash) as raised:
        save(UNTOUCHED.replace("=b", "=s"), metal="i")
    assert [(one.label, one.typed, one.stored) for one in raised.value.disputes] == [
        ("Metal", "Silver", "Iron")
    ]


@pytest.mark.parametrize("shown", ["{", "[]", '{"weight": 5}', '{"weight": ["Weight", [null]]}'])
def test_a_damaged_record_of_what_was_shown_is_refused(shown):
    with pytest.raises(Refusal, match="incomplete"):
        save(UNTOUCHED, shown)


@pytest.fixture
def story(browse, player, gericht):
    return OpenForm(browse(player), reverse("sheets:story", args=[gericht.pk]))


def meanwhile(sheet, **values):
    Sheet.objects.filter(pk=sheet.pk).update(**values)


def test_saving_the_biography_keeps_a_title_given_meanwhile(story, gericht):
    meanwhile(gericht, title="Lion of Gir")
    story.send(biography="Born in Gir.")
    assert (fresh(gericht).title, fresh(gericht).biography) == ("Lion of Gir", "Born in Gir.")


def test_a_clash_shows_both_values_saves_nothing_and_is_settled_by_sending_again(story, gericht):
    meanwhile(gericht, title="<Lion>")
    answer = story.send(title="Guard", biography="Born in Gir.")
    assert is_clash(answer)
    assert "<dd>Guard</dd>" in answer.text
    assert "<dd>&lt;Lion&gt;</dd>" in answer.text
    assert (fresh(gericht).title, fresh(gericht).biography) == ("<Lion>", "")
    story.send()
    assert (fresh(gericht).title, fresh(gericht).biography) == ("Guard", "Born in Gir.")


def test_a_value_that_changes_again_after_a_clash_is_shown_again(story, gericht):
    meanwhile(gericht, title="Lion")
    story.send(title="Guard")
    meanwhile(gericht, title="Wolf")
    assert "<dd>Wolf</dd>" in story.send().text


def test_a_value_given_up_stays_given_up_through_a_second_clash(story, gericht):
    meanwhile(gericht, title="Lion")
    story.send(title="Guard", biography="Mine.")
    meanwhile(gericht, biography="Theirs.")
    assert is_clash(story.send(yielded="title"))
    story.send()
    assert (fresh(gericht).title, fresh(gericht).biography) == ("Lion", "Mine.")


def test_without_scripts_a_clash_is_a_page_that_sends_everything_again(story, gericht):
    meanwhile(gericht, title="Lion")
    page = story.client.post(story.url, story.fields | {"title": "Guard", "biography": "One.\r\nTwo."})
    assert page.status_code == 409
    story.client.post(story.url, next(sent for _, sent in Controls(page.text).forms if "shown" in sent))
    assert (fresh(gericht).title, fresh(gericht).biography) == ("Guard", "One.\nTwo.")


def test_a_request_that_does_not_say_what_was_shown_is_taken_as_it_stands(story, gericht):
    meanwhile(gericht, title="Lion")
    press(story.client, story.url, name="Gericht", title="Guard")
    assert fresh(gericht).title == "Guard"
