from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from akkad.api import catalogue, check, errors, forecast, forum
from akkad.api.bodies import JsonObjectParser
from akkad.api.docs import SiteDocs

api = NinjaAPI(
    title="Akkad API",
    version="1",
    description="The rules of The Dweomer of Akkad. No call needs an account, and none stores anything.",
    urls_namespace="api",
    parser=JsonObjectParser(),
    docs=SiteDocs(),
)
api.exception_handler(HttpError)(errors.on_http_error)
api.exception_handler(ValidationError)(errors.on_invalid)
api.add_router("", catalogue.router, tags=["Rules"])
api.add_router("", check.router, tags=["Rules"])
api.add_router("", forum.router, tags=["Forum"])
api.add_router("", forecast.router, tags=["Rules"])
