from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, PasswordChangeForm

from akkad.accounts.models import User, fold

PASSWORD_HINT = "At least 8 characters, and not a common one."
TAKEN = "Someone here has that name already. Choose another, or sign in."


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta(BaseUserCreationForm.Meta):
        model = User
        fields = ("username",)
        help_texts = {"username": "Your name on the forum, so that your group knows you."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def clean_username(self) -> str:
        name = " ".join(self.cleaned_data["username"].split())
        if not name.isprintable():
            raise forms.ValidationError("That name holds an invisible character. Type it afresh.")
        if User.objects.filter(folded_name=fold(name)).exists():
            raise forms.ValidationError(TAKEN)
        return name


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not go together. Capitals matter in the password."
    }


class NewPasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""
