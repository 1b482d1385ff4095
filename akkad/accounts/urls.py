from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from akkad.accounts import tokens, views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("password/", views.password, name="password"),
    path("email/", views.email, name="email"),
    path("forgot/", views.forgot, name="forgot"),
    path("reset/<slug:token>/", views.reset, name="reset"),
    path("tokens/", tokens.manage, name="tokens"),
    path("demo/", views.demo, name="demo"),
]
