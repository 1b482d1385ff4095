"""Reading a request's body, whatever content type it claims."""

import json
from typing import Any

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.parser import Parser

LARGEST_BODY = 256 * 1024
DEEPEST_NESTING = 20
TOO_DEEP = f"body: lists and objects may be nested at most {DEEPEST_NESTING} deep."


class JsonObjectParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            body = json.loads(request.body)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise HttpError(400, f"body: this is not JSON ({error.msg}: {place}).") from error
        except UnicodeDecodeError as error:
            raise HttpError(400, f"body: byte {error.start + 1} is not UTF-8.") from error
        except RecursionError as error:
            raise HttpError(422, TOO_DEEP) from error
        except ValueError as error:
            raise HttpError(422, "body: a number has too many digits.") from error
        if _is_too_deep(body):
            raise HttpError(422, TOO_DEEP)
        if not isinstance(body, dict):
            raise HttpError(422, "body: a JSON object is needed, in curly brackets.")
        return body


def _is_too_deep(body: Any) -> bool:
    layer = [body]
    for _ in range(DEEPEST_NESTING):
        nests = (
            nest.values() if isinstance(nest, dict) else nest
            for nest in layer
            if isinstance(nest, dict | list)
        )
        layer = [value for nest in nests for value in nest]
    return any(isinstance(value, dict | list) for value in layer)
