from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from akkad.accounts import tokens, views
from akkad.accounts.forms import SignInForm

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)

app_name = "accounts"
urlpatterns = [
    path("sign-in/", sign_in, name="sign_in"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("password/", views.password, name="password"),
    path("email/", views.email, name="email"),
    path("forgot/", views.forgot, name="forgot"),
    path("reset/<slug:token>/", views.reset, name="reset"),
    path("tokens/", tokens.manage, name="tokens"),
    path("demo/", views.demo, name="demo"),
]
