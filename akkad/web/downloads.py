"""Answers that the browser saves as a file."""

import csv
import io
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _download(content: str | bytes, content_type: str, name: str, ending: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True) or 'akkad'}.{ending}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def json_download(name: str, content: str | bytes) -> HttpResponse:
    return _download(content, "application/json", name, "json")


def html_download(name: str, content: str) -> HttpResponse:
    return _download(content, "text/html; charset=utf-8", name, "html")


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS) else cell


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    # Without the byte order mark, Excel garbles accents.
    return _download(text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", name, "csv")
