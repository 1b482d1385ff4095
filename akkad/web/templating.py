"""Django's templates without localised numbers, which cost a fifth of a page. The site has one language."""

from typing import Any

from django.http import HttpRequest
from django.template.backends.django import DjangoTemplates, Template
from django.template.context import make_context
from django.utils.safestring import SafeString


class PlainNumberTemplate(Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        return self.template.render(make_context(context, request, use_l10n=False))


class Templates(DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return PlainNumberTemplate(super().get_template(template_name).template, self)
