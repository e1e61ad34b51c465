"""A generated table, searched as the text that it is: as dicts, Bob's would take many times the memory."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import islice

_ROWS_A_PAGE = 16


class Table:
    def __init__(self, lines: Iterable[bytes]) -> None:
        """Each line is a key, a tab and a value, in the order of the keys."""
        self._first_keys: list[bytes] = []
        self._pages: list[bytes] = []
        rest = iter(lines)
        while page := list(islice(rest, _ROWS_A_PAGE)):
            self._first_keys.append(page[0].partition(b"\t")[0])
            self._pages.append(b"".join([b"\n", *page]))

    def get(self, key: str) -> str:
        """Empty for a key that it lacks."""
        wanted = key.encode(errors="replace")
        page = self._pages[bisect_right(self._first_keys, wanted) - 1]
        return page.partition(b"\n%s\t" % wanted)[2].partition(b"\n")[0].decode()

    def weights(self, key: str) -> dict[str, float]:
        """A value written as `90 a b;45 c`, in hundredths."""
        weights: dict[str, float] = {}
        for weight, *members in (group.split() for group in self.get(key).split(";") if group):
            weights |= dict.fromkeys(members, int(weight) / 100)
        return weights

    def best_weights(self, keys: Mapping[str, float]) -> dict[str, float]:
        """Each member's best weight under any of the keys, scaled by that key's own."""
        best: dict[str, float] = {}
        for key, share in keys.items():
            for member, weight in self.weights(key).items():
                if share * weight > best.get(member, 0):
                    best[member] = share * weight
        return best
