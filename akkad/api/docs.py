"""The OpenAPI description as a page of the site. Swagger UI fails the accessibility checks."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Schema = dict[str, Any]


class SiteDocs(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        openapi = api.get_openapi_schema()
        schemas = openapi["components"]["schemas"]
        context = {
            "api": api,
            "calls": list(_calls(openapi["paths"])),
            "shapes": [_shape(name, schema) for name, schema in schemas.items()],
        }
        return render(request, "api/docs.html", context)


def _calls(paths: Schema) -> Iterator[dict[str, Any]]:
    for path, operations in paths.items():
        for method, operation in operations.items():
            body = operation.get("requestBody")
            yield operation | {
                "method": method.upper(),
                "path": path,
                "body": body and _body(body),
                "gives": [(status, _content_type(reply)) for status, reply in operation["responses"].items()],
            }


def _body(message: Schema) -> dict[str, str]:
    [(media, about)] = message["content"].items()
    if media == "text/plain":
        return {"media": media, "example": about["example"]}
    lines = ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in about["example"].items())
    return {"media": media, "example": f"{{\n{lines}\n}}", "shape": _content_type(message)}


def _content_type(message: Schema) -> str:
    return _type_of(message["content"]["application/json"]["schema"])


def _shape(name: str, schema: Schema) -> dict[str, Any]:
    fields = [
        {
            "name": field,
            "type": _type_of(about),
            "required": field in schema.get("required", ()),
            "description": about.get("description", ""),
        }
        for field, about in schema.get("properties", {}).items()
    ]
    values = _type_of(schema) if "enum" in schema else ""
    return {
        "name": name,
        "description": schema.get("description", "") if fields else "",
        "fields": fields,
        "values": values,
    }


def _type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return str(reference).rpartition("/")[2]
        case {"anyOf": options} | {"allOf": options}:
            return " or ".join(map(_type_of, options))
        case {"enum": values}:
            return " or ".join(map(json.dumps, values))
        case {"const": value}:
            return json.dumps(value)
        case {"items": item}:
            return f"list of {_type_of(item)}"
        case {"propertyNames": key, "additionalProperties": value}:
            return f"map of {_type_of(key)} to {_type_of(value)}"
    return str(schema.get("type", "anything"))
