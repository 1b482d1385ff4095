from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError

from akkad.api import catalogue, check, errors
from akkad.api.bodies import JsonObjectParser


class SiteSwagger(Swagger):
    template = "api/docs.html"


api = NinjaAPI(
    title="Akkad API",
    version="1",
    description="The rules of The Dweomer of Akkad. No call needs an account, and none stores anything.",
    urls_namespace="api",
    parser=JsonObjectParser(),
    docs=SiteSwagger({"validatorUrl": None, "tryItOutEnabled": True, "syntaxHighlight": False}),
)
api.exception_handler(HttpError)(errors.on_http_error)
api.exception_handler(ValidationError)(errors.on_invalid)
api.add_router("", catalogue.router, tags=["Rules"])
api.add_router("", check.router, tags=["Rules"])
