from dataclasses import dataclass
from typing import Literal

Code = Literal["stats", "growths", "ranks", "traits", "aurums", "slots", "equip", "unknown"]


@dataclass(frozen=True)
class Finding:
    code: Code
    message: str
    waivable: bool = True  # False where no rule could run on the result


@dataclass(frozen=True)
class Budget:
    spent: int
    allowed: int

    @property
    def left(self) -> int:
        return self.allowed - self.spent
