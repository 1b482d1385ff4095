"""Every refusal is JSON of one shape."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, JsonResponse
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

MOST_FAULTS = 20


class Fault(BaseModel):
    field: str = Field(examples=["gear[0].condition"])
    message: str


class Error(BaseModel):
    detail: str = Field(description="What is wrong, in words.")
    errors: list[Fault] = Field(description="The same, field by field, where fields are at fault.")


def refuse(
    status: int, detail: str, faults: Sequence[Fault] = (), headers: dict[str, str] | None = None
) -> JsonResponse:
    return JsonResponse(
        Error(detail=detail, errors=list(faults)).model_dump(), status=status, headers=headers
    )


def on_http_error(request: HttpRequest, error: HttpError) -> JsonResponse:
    # Ninja wraps whatever the parser raises in a vaguer error of its own.
    cause = error.__cause__ if isinstance(error.__cause__, HttpError) else error
    return refuse(cause.status_code, cause.message)


def on_no_token(request: HttpRequest, error: Exception) -> JsonResponse:
    detail = "This needs a token that is not revoked. Send it as “Authorization: Bearer TOKEN”."
    return refuse(401, detail, headers={"WWW-Authenticate": "Bearer"})


def on_missing(request: HttpRequest, error: Exception) -> JsonResponse:
    return refuse(404, "There is no such thing, or it is not yours to see.")


def on_invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
    faults = [_fault(found) for found in error.errors[:MOST_FAULTS]]
    return refuse(422, " ".join(f"{fault.field}: {fault.message}" for fault in faults), faults)


def _fault(found: dict[str, Any]) -> Fault:
    source, *steps = found["loc"]
    # A body's first step is the name of the view's argument, which callers never see.
    steps = steps[1:] if source == "body" else steps
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")
    message = found["msg"].removeprefix("Value error, ")
    if found["type"] == "missing":
        message = "this is required" if path else "it is empty; send a JSON object with a Content-Length"
    return Fault(field=path or source, message=f"{message}.")
