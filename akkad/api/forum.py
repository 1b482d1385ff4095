"""POST /read and /export: between a forum post and a sheet."""

import re

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from akkad.api.check import EXAMPLE
from akkad.api.errors import Error
from akkad.rules.document import SheetDocument
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from sheets.forum.dialects import Dialect
from sheets.forum.export import export_sheet
from sheets.forum.reading.reader import read_post
from sheets.forum.sheet import SheetWithStory

router = Router()

REFUSALS = dict.fromkeys((400, 413, 422, 429), Error)
STARTS_AS_JSON = re.compile(r'[\s\ufeff]*+(?:```\w*+\s*+)?\{\s*+"')
[EXAMPLE_POST] = export_sheet(SheetDocument.model_validate(EXAMPLE), BOOK, Dialect.PLAIN)
POST_BODY = {"text/plain": {"schema": {"type": "string"}, "example": EXAMPLE_POST}}


class ReadPost(BaseModel):
    sheet: SheetDocument = Field(description="In the catalogue's names.")
    notes: list[str] = Field(description="What was assumed or left unread.")
    title: str
    biography: str = Field(description="As plain text.")
    formatted_biography: str = Field(description="As prose, with its Markdown or BBCode.")


class Posts(BaseModel):
    parts: list[str] = Field(description="One for each post, in order.")


@router.post(
    "/read",
    response={200: ReadPost, **REFUSALS},
    exclude_none=True,
    operation_id="read",
    summary="Read a forum post",
    openapi_extra={"requestBody": {"required": True, "content": POST_BODY}},
)
def read(request: HttpRequest) -> ReadPost:
    """The body is the post as UTF-8 text/plain. A missing stat or an ambiguous name is a 422."""
    try:
        post = request.body.decode()
        if STARTS_AS_JSON.match(post):
            raise Refusal(
                "body: this is JSON. Send the post itself as plain text, or send a sheet to /check."
            )
        reading = read_post(post, BOOK)
    except UnicodeDecodeError as error:
        raise HttpError(400, f"body: byte {error.start + 1} is not UTF-8.") from error
    except Refusal as refusal:
        raise HttpError(422, str(refusal)) from refusal
    return ReadPost(**vars(reading))


@router.post(
    "/export",
    response={200: Posts, **REFUSALS},
    operation_id="export",
    summary="Write a sheet as a forum post",
    openapi_extra={"requestBody": {"content": {"application/json": {"example": EXAMPLE}}}},
)
def export(request: HttpRequest, sheet: SheetWithStory, dialect: Dialect = Dialect.PLAIN) -> Posts:
    """Add ?dialect= with guild, xenforo, phpbb, discord or plain. Long sheets come in several parts."""
    return Posts(parts=export_sheet(sheet, BOOK, dialect, sheet.title, sheet.prose))
