from email.utils import parseaddr

from django import forms


class AddressField(forms.EmailField):
    def to_python(self, value: str | None) -> str:
        """As an address book gives it, too: with a name, or as a link."""
        typed = (value or "").strip().removeprefix("mailto:")
        name, at, domain = (parseaddr(typed)[1] if typed.endswith(">") else typed).rpartition("@")
        return f"{name}{at}{domain.lower()}"


class MailboxForm(forms.Form):
    address = AddressField(
        label="Email address",
        max_length=254,
        widget=forms.TextInput({"inputmode": "email", "autocomplete": "email", "autocapitalize": "none"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Give one address, like you@example.org."),
    )
    digest_hour = forms.TypedChoiceField(
        label="When",
        choices=[("", "At once"), *((hour, f"One digest a day, at {hour:02}:00") for hour in range(24))],
        help_text="A digest does not hold back the warning of a deadline.",
        coerce=int,
        empty_value=None,
        required=False,
    )
