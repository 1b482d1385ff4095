from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
)

from akkad.accounts.models import User, fold

PASSWORD_HINT = "At least 8 characters, and not a common one."
TAKEN = "Someone here has that name already. Choose another, or sign in."
EMAIL_HINT = "Optional. It is shown to nobody, and used only if you forget your password."


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username",)

    def clean_username(self) -> str:
        name = " ".join(self.cleaned_data["username"].split())
        if not name.isprintable():
            raise forms.ValidationError("That name holds an invisible character. Type it afresh.")
        if User.objects.filter(folded_name=fold(name)).exists():
            raise forms.ValidationError(TAKEN)
        return name


class SignUpForm(NameForm, BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta(BaseUserCreationForm.Meta):
        model = User
        fields = ("username", "email")
        help_texts = {
            "username": "Your name on the forum, so that your group knows you.",
            "email": EMAIL_HINT,
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""
        if not settings.AKKAD_SENDS_MAIL:
            del self.fields["email"]


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not go together. Capitals matter in the password."
    }


class ResetForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""


class NewPasswordForm(ResetForm, PasswordChangeForm):
    """Asks for the old password too."""


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    # Whoever sets the address can reset the password, so a borrowed phone must not be enough.
    current_password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    class Meta:
        model = User
        fields = ("email",)
        help_texts = {"email": EMAIL_HINT}

    def clean_current_password(self) -> None:
        if not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError("That is not your password. Capitals matter.")


class ForgotForm(forms.Form):
    who = forms.CharField(label="Your name or email address", max_length=254)
