"""A `JSONField`'s encoder and decoder, for columns that one request reads or writes by the dozen.

Pydantic's are quicker than Python's, which take over for what they refuse, such as half a surrogate pair.
"""

import json
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json


class Encoder(json.JSONEncoder):
    def encode(self, o: Any) -> str:
        try:
            return to_json(o).decode()
        except PydanticSerializationError:
            return super().encode(o)


class Decoder(json.JSONDecoder):
    def decode(self, s: str, *_: Any, **__: Any) -> Any:
        try:
            return from_json(s)
        except (ValueError, TypeError):
            return super().decode(s)
