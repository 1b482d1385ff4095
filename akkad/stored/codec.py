from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, get_origin

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from akkad.stored.first_defaults import FIRST_DEFAULTS
from akkad.stored.history import UPGRADES
from akkad.stored.upgrading import Json, Upgrade, classes_in, upgrade

Value = TypeVar("Value")
VERSION, ITEMS = "format", "items"


class Newer(ValueError):
    """It was stored by a later release."""


class Codec(Generic[Value]):
    """One kind of stored JSON. Whatever cannot be read raises a ValueError."""

    def __init__(self, shape: Any, upgrades: Sequence[Upgrade] = UPGRADES) -> None:
        self.shape, self._is_list = shape, get_origin(shape) is tuple
        numbered = enumerate(upgrades, 2)
        self.upgrades = {number: step for number, step in numbered if step.shape in classes_in(shape)}
        self.version = max(self.upgrades, default=1)
        self._ending = f',"{VERSION}":{self.version}}}'.encode()  # of today's JSON, which needs no upgrade

    @cached_property
    def _adapter(self) -> TypeAdapter[Value]:
        return TypeAdapter(self.shape)

    def dump(self, value: Value) -> Json:
        """With its version and every field, so that nothing depends on a default."""
        data = self._adapter.dump_python(value, mode="json")
        whole: Json = data if isinstance(data, dict) else {ITEMS: data}
        whole[VERSION] = self.version
        return whole

    def load(self, data: Any) -> Value:
        stamp, body = None, data
        if isinstance(data, dict):
            body = dict(data)
            stamp = body.pop(VERSION, None)
            if stamp is not None and self._is_list:
                body = body.get(ITEMS)
        return self._adapter.validate_python(body if stamp == self.version else self._since(stamp, body))

    def dumps(self, value: Value) -> bytes:
        """`dump` as text, without building it in Python first: a battle is dumped at every step."""
        if self._is_list:
            return to_json(self.dump(value))
        text = self._adapter.dump_json(value, exclude={VERSION})
        return text.removesuffix(b"}") + self._ending

    def loads(self, text: str | bytes) -> Value:
        whole = text.encode() if isinstance(text, str) else text
        if whole.endswith(self._ending) and not self._is_list:
            return self._adapter.validate_json(whole.removesuffix(self._ending) + b"}")
        return self.load(from_json(text))

    def upgraded(self, data: Json) -> Json:
        """As `dump` would write it today, so that two of any age can be compared."""
        return data if data.get(VERSION) == self.version else self.dump(self.load(data))

    def _since(self, stamp: Any, body: Any) -> Any:
        version = 1 if stamp is None else stamp
        if not isinstance(version, int) or version < 1:
            raise ValueError("its format is not a version number")
        if version > self.version:
            raise Newer("it was stored by a newer version of Akkad")
        later = [step for number, step in self.upgrades.items() if number > version]
        by_class: dict[type, list[Upgrade]] = {}
        for step in [*FIRST_DEFAULTS, *later] if version == 1 else later:
            by_class.setdefault(step.shape, []).append(step)
        try:
            return upgrade(body, self.shape, by_class)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError(f"it does not have the form of its version, {version}") from error
