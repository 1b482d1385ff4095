from django import forms

from campaigns.forms import thread_field
from sheets.fields import LineField
from sheets.prose.writing import FormattedField


class ChapterForm(forms.Form):
    title = LineField(max_length=120)
    summary = FormattedField(max_length=10_000, required=False)
    thread_url = thread_field("The post where this chapter begins.")
