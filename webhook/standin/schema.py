"""A small vocabulary for saying what a JSON value may be.

A check returns the problems that it finds, each with the path from that value to the fault.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Problem(NamedTuple):
    path: str
    message: str

    def under(self, parent: str) -> "Problem":
        return Problem(parent + self.path, self.message)


Check = Callable[[Any], Sequence[Problem]]


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def visible_length(text: str) -> int:
    """Grapheme clusters, as LINE counts labels. Flags and skin tones count too high, which is safe."""
    joined = re.sub("\u200d.", "", text)
    return sum(not unicodedata.category(char).startswith("M") for char in joined)


def satisfies(holds: Callable[[Any], object], message: str) -> Check:
    failure = (Problem("", message),)
    return lambda value: () if holds(value) else failure


def string(limit: int | None = None, length: Callable[[str], int] = utf16_length) -> Check:
    """Text that is not empty."""
    return satisfies(
        lambda value: isinstance(value, str) and value and (limit is None or length(value) <= limit),
        "must be non-empty text" if limit is None else f"must be text of length 1 to {limit}",
    )


def matching(pattern: str, description: str) -> Check:
    compiled = re.compile(pattern, re.ASCII)
    return satisfies(lambda value: isinstance(value, str) and compiled.fullmatch(value), description)


def one_of(*values: str) -> Check:
    return satisfies(lambda value: value in values, f"must be one of {', '.join(values)}")


BOOLEAN = satisfies(lambda value: isinstance(value, bool), "must be true or false")
COUNT = satisfies(lambda value: type(value) is int and value >= 0, "must be an integer, 0 or more")


def array(item: Check, least: int = 0, most: int | None = None) -> Check:
    def check(value: Any) -> Sequence[Problem]:
        if not isinstance(value, list):
            return [Problem("", "must be an array")]
        if len(value) < least or (most is not None and len(value) > most):
            return [Problem("", f"size must be between {least} and {most or 'any'}")]
        return [problem.under(f"[{index}]") for index, each in enumerate(value) for problem in item(each)]

    return check


def record(required: Mapping[str, Check], optional: Mapping[str, Check] | None = None) -> Check:
    """An object with these properties and no others."""
    known = {**required, **(optional or {})}
    unknown = satisfies(lambda _: False, "unknown field")

    def check(value: Any) -> Sequence[Problem]:
        if not isinstance(value, dict):
            return [Problem("", "must be an object")]
        missing = [Problem(f".{key}", "must be specified") for key in required if key not in value]
        return missing + [
            problem.under(f".{key}")
            for key, each in value.items()
            for problem in known.get(key, unknown)(each)
        ]

    return check


def typed(kinds: Mapping[str, Check]) -> Check:
    """An object whose `type` chooses the check for its other properties."""

    def check(value: Any) -> Sequence[Problem]:
        kind = value.get("type") if isinstance(value, dict) else None
        if not isinstance(kind, str) or kind not in kinds:
            return [Problem(".type", f"must be one of {', '.join(kinds)}")]
        rest = dict(value)
        del rest["type"]
        return kinds[kind](rest)

    return check


def in_turn(*checks: Check) -> Check:
    """Stop at the first check that fails, so that later ones can rely on the value's shape."""

    def check(value: Any) -> Sequence[Problem]:
        for each in checks:
            if problems := each(value):
                return problems
        return ()

    return check
