"""For `akkad demo` alone. No environment variable switches one-click sign-in on."""

from akkad.settings import *  # noqa: F403

AKKAD_DEMO = True
# Browsers share cookies between ports, and the demo must not sign anyone out of a real site.
SESSION_COOKIE_NAME = "demo_session"
