"""What voluptuous lacks for saying what LINE accepts, and its errors in LINE's form."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from voluptuous import All, Extra, In, Invalid, Length, Match, MultipleInvalid, Required, Schema, truth

Check = Callable[[Any], Any]
"""Returns the value, or raises `Invalid`."""


class Problem(NamedTuple):
    path: str
    message: str

    def under(self, parent: str) -> "Problem":
        return Problem(parent + self.path, self.message)


def problems_with(value: object, check: Check) -> list[Problem]:
    try:
        Schema(check)(value)
    except MultipleInvalid as found:
        return [
            Problem("".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in each.path), each.msg)
            for each in found.errors
        ]
    return []


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def visible_length(text: str) -> int:
    """Grapheme clusters, as LINE counts labels. Flags and skin tones count too high, which is safe."""
    joined = re.sub("\u200d.", "", text)
    return sum(not unicodedata.category(char).startswith("M") for char in joined)


def satisfies(holds: Callable[[Any], object], message: str) -> Check:
    return All(truth(holds), msg=message)


def string(limit: int | None = None, length: Callable[[str], int] = utf16_length) -> Check:
    """Text that is not empty."""
    return satisfies(
        lambda value: isinstance(value, str) and value and (limit is None or length(value) <= limit),
        "must be non-empty text" if limit is None else f"must be text of length 1 to {limit}",
    )


def matching(pattern: str, description: str) -> Check:
    return Match(re.compile(rf"(?:{pattern})\Z", re.ASCII), msg=description)


def one_of(*values: str) -> Check:
    return In(values, msg=f"must be one of {', '.join(values)}")


BOOLEAN = satisfies(lambda value: isinstance(value, bool), "must be true or false")
COUNT = satisfies(lambda value: type(value) is int and value >= 0, "must be an integer, 0 or more")


def array(item: Check, least: int = 0, most: int | None = None) -> Check:
    return All(list, Length(least, most, msg=f"size must be between {least} and {most or 'any'}"), [item])


def record(required: Mapping[str, Check], optional: Mapping[str, Check] | None = None) -> Check:
    """An object with these properties and no others."""
    needed: dict[Any, Check] = {
        Required(key, msg="must be specified"): check for key, check in required.items()
    }
    others: dict[Any, Check] = {key: check for key, check in (optional or {}).items() if key not in required}
    return Schema({**needed, **others, Extra: satisfies(lambda _: False, "unknown field")})


def typed(kinds: Mapping[str, Check]) -> Check:
    """An object whose `type` chooses the check for its other properties."""

    def check(value: Any) -> Any:
        kind = value.get("type") if isinstance(value, dict) else None
        if not isinstance(kind, str) or kind not in kinds:
            raise Invalid(f"must be one of {', '.join(kinds)}", ["type"])
        kinds[kind]({key: each for key, each in value.items() if key != "type"})
        return value

    return check
