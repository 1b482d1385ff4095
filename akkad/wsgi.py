import os

from django.core.wsgi import get_wsgi_application

from akkad.interpreter import collect_seldom

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "akkad.settings")
application = get_wsgi_application()
collect_seldom()
