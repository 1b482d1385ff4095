from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from akkad.api import campaigns, catalogue, check, errors, forecast, forum
from akkad.api.bodies import JsonObjectParser
from akkad.api.docs import SiteDocs

api = NinjaAPI(
    title="Akkad API",
    version="1",
    description="The rules of The Dweomer of Akkad for anyone, and your own campaigns by personal token.",
    urls_namespace="api",
    parser=JsonObjectParser(),
    docs=SiteDocs(),
)
api.exception_handler(HttpError)(errors.on_http_error)
api.exception_handler(AuthenticationError)(errors.on_no_token)
api.exception_handler(Http404)(errors.on_missing)
api.exception_handler(ValidationError)(errors.on_invalid)
api.add_router("", catalogue.router, tags=["Rules"])
api.add_router("", check.router, tags=["Rules"])
api.add_router("", forum.router, tags=["Forum"])
api.add_router("", forecast.router, tags=["Rules"])
api.add_router("", campaigns.router, tags=["Campaigns"])
