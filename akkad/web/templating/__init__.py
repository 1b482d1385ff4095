"""Django's templates, drawn several times as fast. They are parsed by Django, and mean just the same."""

from typing import Any

from django.http import HttpRequest
from django.template import base
from django.template.backends.django import DjangoTemplates, Template
from django.template.context import make_context
from django.template.loaders import cached
from django.utils.safestring import SafeString

from akkad.web.templating.nodes import quicken


class PlainNumberTemplate(Template):
    """Localised numbers cost a fifth of a page, and the site has one language."""

    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        scopes = make_context(context, request, use_l10n=False)
        page = self.template.render(scopes)
        # A cycle runs through them, which would hold all that was shown until the next search for cycles.
        scopes.dicts.clear()
        return page


class Templates(DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return PlainNumberTemplate(super().get_template(template_name).template, self)


class Loader(cached.Loader):
    """While debugging, Django draws each node itself, so that an error page can point at the line."""

    def get_template(self, template_name: str, skip: Any = None) -> base.Template:
        template = super().get_template(template_name, skip)
        if not self.engine.debug:
            quicken(template.nodelist, self.engine)
        return template
