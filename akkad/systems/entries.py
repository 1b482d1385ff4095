"""What people type into a game. Each field carries its label and bounds, so one form builder serves all."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from typing import Any, Literal, Self, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, WrapValidator, model_validator

from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from akkad.rules.wording import listed

HIGHEST = 9_999
MOST_ROWS = 40
MOST_FAULTS = 20


class Term(StrEnum):
    """A word of a rulebook. The value is its label, and it also answers to its short name, in any case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        key = name_key(str(value)[:40])
        spellings = cls.__members__.items()
        return next((term for short, term in spellings if key in (name_key(short), name_key(term))), None)


@dataclass(frozen=True)
class Entered:
    __pydantic_config__ = ConfigDict(extra="forbid", str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_field_names(cls, given: Any) -> Any:
        """So that "Max HP" and "max-hp" both mean max_hp."""
        if not isinstance(given, dict):
            return given
        folded = {re.sub(r"[\s-]+", "_", str(name).strip().lower()): value for name, value in given.items()}
        if len(folded) < len(given):
            raise ValueError("an entry is given twice, so remove one")
        return folded


Shape = TypeVar("Shape", bound=Entered)


def asked(label: str, hint: str = "") -> Any:
    return Field(title=label, description=hint)


def number(label: str, hint: str = "", lowest: int = 0, highest: int = HIGHEST) -> Any:
    return Field(title=label, description=hint, ge=lowest, le=highest)


def signed(label: str, hint: str = "") -> Any:
    return number(label, hint, lowest=-HIGHEST)


def text(label: str, hint: str = "", longest: int = 80, suggestions: Iterable[str] = ()) -> Any:
    return Field(title=label, description=hint, max_length=longest, examples=[*suggestions])


def rows(label: str, hint: str = "", most: int = MOST_ROWS) -> Any:
    return Field(title=label, description=hint, max_length=most)


def every(terms: type[Term]) -> WrapValidator:
    """For a score per term: each is needed once, and they come out in the book's order."""

    def complete(typed: Any, validate: Callable[[Any], dict[Term, int]]) -> dict[Term, int]:
        given = validate(typed)
        if len(given) < len(typed):
            raise ValueError("one is given twice under different names, so remove one")
        if missing := [term for term in terms if term not in given]:
            raise ValueError(f"{listed(missing)} must be given")
        return {term: given[term] for term in terms}

    return WrapValidator(complete)


Kind = Literal["number", "flag", "text", "choice", "scores", "rows"]
KINDS: dict[str, Kind] = {
    "integer": "number",
    "boolean": "flag",
    "string": "text",
    "object": "scores",
    "array": "rows",
}


@dataclass(frozen=True)
class Entry:
    name: str
    label: str
    hint: str
    kind: Kind
    required: bool
    default: Any
    lowest: int | None
    highest: int | None  # of a number or each score; for text and rows, the greatest length
    choices: tuple[str, ...]  # a choice's options, the names of scores, or suggestions for text
    columns: tuple["Entry", ...]  # what each of the rows holds


@cache
def adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


@cache
def entries(shape: type) -> tuple[Entry, ...]:
    schema = adapter(shape).json_schema()
    return _entries(schema, schema.get("$defs", {}))


def _entries(schema: dict[str, Any], shared: dict[str, Any]) -> tuple[Entry, ...]:
    def resolved(part: dict[str, Any]) -> dict[str, Any]:
        named: dict[str, Any] = shared.get(part.get("$ref", "").rpartition("/")[2], {})
        optional: dict[str, Any] = part.get("anyOf", [{}])[0]
        return named | optional | part

    def entry(name: str, field: dict[str, Any]) -> Entry:
        bounds = field.get("additionalProperties", field)
        terms = resolved(field.get("propertyNames", field))
        return Entry(
            name=name,
            label=field["title"],
            hint=field.get("description", ""),
            kind="choice" if "enum" in field else KINDS[field["type"]],
            required=name in schema.get("required", ()),
            default=field.get("default"),
            lowest=bounds.get("minimum"),
            highest=bounds.get("maximum", field.get("maxLength", field.get("maxItems"))),
            choices=tuple(terms.get("enum", field.get("examples", ()))),
            columns=_entries(resolved(field["items"]), shared) if "items" in field else (),
        )

    fields = schema.get("properties", {})
    return tuple(entry(name, resolved(field)) for name, field in fields.items() if name != "format")


_ADVICE = {
    "greater_than_equal": "enter {ge:,} or more",
    "less_than_equal": "enter {le:,} or less",
    "missing": "fill this in",
    "literal_error": "enter {expected}",
    "enum": "choose {expected}",
    "int_parsing": "enter a whole number",
    "int_from_float": "enter a whole number",
    "int_type": "enter a whole number",
    "int_parsing_size": "enter a smaller number",
    "bool_parsing": "say yes or no",
    "bool_type": "say yes or no",
    "string_type": "fill this in with text",
    "string_too_short": "fill this in",
    "tuple_type": "give a list of rows",
    "dict_type": "give each name with its value",
    "dataclass_type": "give each name with its value",
    "string_too_long": "shorten it to {max_length} characters",
    "too_long": "keep to {max_length} rows",
    "unexpected_keyword_argument": "there is no such entry, so remove it",
    "value_error": "{error}",
}
_OTHER_ADVICE = "this cannot be read, so enter it afresh"


def _place(known: tuple[Entry, ...], path: tuple[int | str, ...]) -> str:
    steps = []
    for step in path:
        if entry := next((entry for entry in known if entry.name == step), None):
            steps.append(entry.label)
            known = entry.columns
        elif step != "[key]":
            steps.append(f"row {step + 1}" if isinstance(step, int) else step[:40])
    return ", ".join(steps) or "What was sent"


def faults(shape: type, given: object) -> list[str]:
    """A sentence for each value that its field cannot hold."""
    try:
        adapter(shape).validate_python(given)
    except ValidationError as failure:
        return [
            f"{_place(entries(shape), error['loc'])}: "
            f"{_ADVICE.get(error['type'], _OTHER_ADVICE).format(**error.get('ctx', {}))}."
            for error in failure.errors()[:MOST_FAULTS]
        ]
    return []


def read(shape: type[Shape], given: Mapping[str, Any]) -> Shape:
    """The way in for forms and JSON. Building a shape directly checks no bounds."""
    kind: type = shape  # mypy does not see a generic class as hashable
    if found := faults(kind, given):
        raise Refusal(" ".join(found))
    made: Shape = adapter(kind).validate_python(given)
    return made


def storable(state: Shape) -> Shape:
    """Refuses a state that could be saved but never loaded again."""
    if found := faults(type(state), asdict(state)):
        raise Refusal(f"That would go past what can be kept. {' '.join(found)}")
    return state
