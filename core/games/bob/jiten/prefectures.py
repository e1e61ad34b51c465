"""How far each prefecture's capital is from Washington, D.C."""

import re
from functools import cache
from importlib.resources import files
from math import acos, cos, radians, sin

from core.japanese.kana import fold

from .. import data

_WASHINGTON = (38.90, -77.04)
_EARTH_RADIUS_KM = 6371
# 北海道 must be one's own answer, not part of a remark such as 北海道の人には勝てない.
_BEFORE = r"(?:(?:わたし|私|僕|ぼく|俺|おれ|うち|家|自分|こっち|今|いま)[はも]?|住んでるのは|えっと|はい)?"
_AFTER = r"(?:[都府県]|けん|ふ|と)?(?:\w{1,4}[市区町村])?(?:民|在住|住み|に住んで)?"
_ENDING = r"(?:い?る|い?ます|でー?す|っす|なん?|じゃ|ばい|たい|[だやべでよねわさ]){0,3}[ーっw笑]*"


def km_to_america(text: str) -> int | None:
    """None unless the message names a prefecture."""
    distances, pattern = _prefectures()
    found = pattern.fullmatch(re.sub(r"\W", "", fold(text[:60])))
    return distances[found[1]] if found else None


@cache
def _prefectures() -> tuple[dict[str, int], re.Pattern[str]]:
    distances: dict[str, int] = {}
    for row in (files(data) / "prefectures.tsv").read_text("utf-8").splitlines()[1:]:
        names, latitude, longitude = row.split("\t")
        distances |= dict.fromkeys(names.split(), _great_circle_km((float(latitude), float(longitude))))
    return distances, re.compile(f"{_BEFORE}({'|'.join(distances)}){_AFTER}{_ENDING}")


def _great_circle_km(place: tuple[float, float]) -> int:
    lat1, lon1, lat2, lon2 = map(radians, (*place, *_WASHINGTON))
    return round(_EARTH_RADIUS_KM * acos(sin(lat1) * sin(lat2) + cos(lat1) * cos(lat2) * cos(lon1 - lon2)))
