from django import forms

from sheets.fields import IdField
from sheets.models import Member


class RoleForm(forms.Form):
    member = IdField()
    role = forms.ChoiceField(
        choices=[*Member.Role.choices, ("heir", "The GM in my place"), ("gone", "Removed")]
    )
