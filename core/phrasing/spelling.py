"""One spelling for whatever people type, cut into clauses. The vocabulary is spelt by the same rules."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.japanese.dictionary import Pos, lookup
from core.japanese.kana import fold, normalize

# Only what people write both ways. Any other kanji stays, and so matches nothing by accident.
_READINGS = """
参加=さんか 参戦=さんせん 開始=かいし 始=はじ 初めか=はじめか 入れ=いれ 入=はい 混=ま 交ぜ=まぜ 抜=ぬ 終=お
終了=しゅうりょう 認め=みとめ 正解=せいかい せー=せい 当た=あた 合=あ 有り=あり 無し=なし 良=い 異議=いぎ
忘=わす 言=い 使=つか 分か=わか 判ら=わから 解ら=わから 無理=むり 降参=こうさん 諦=あきら 反則=はんそく
駄目=だめ 出=で 行=い 来=き 一回=いっかい 1回=いっかい 一度=いちど 次=つぎ 今回=こんかい 今日=きょう
今=いま 状況=じょうきょう 続=つづ 願=ねが 下さ=くださ 頂戴=ちょうだい 欲=ほ 頼=たの 宜しく=よろしく
思=おも 全然=ぜんぜん 普通=ふつう 是非=ぜひ 勿論=もちろん 私=わたし 俺=おれ 僕=ぼく 自分=じぶん 皆=みんな
君=くん 揃=そろ 面白=おもしろ 楽=たの 暇=ひま 許=ゆる 教=おし 大丈夫=だいじょうぶ 確か=たしか 一旦=いったん
見=み 遊=あそ 待=ま 戻=もど 違=ちが 嘘=うそ お題=おだい 親友=しんゆう 致し=いたし 結構=けっこう
"""
_GESTURES = {"挙手": "🙋✋🖐🤚", "まる": "👍🙆⭕👌🆗💮◯○◎💯", "ばつ": "🙅❌👎✖×"}
_RESPELT = dict(pair.split("=") for pair in _READINGS.split()) | {
    emoji: f" {word} " for word, each in _GESTURES.items() for emoji in each
}
_NO_GESTURES = str.maketrans("", "", "".join(_GESTURES.values()))
_RESPELLABLE = re.compile("|".join(sorted(_RESPELT, key=len, reverse=True)))
# ノ is a raised hand, but ノー is a no.
_RAISED_HAND = re.compile(r"(?<![ァ-ヶー])ノシ?(?![^\Ww笑]|\?)|^の$")
EMOJI_NAME = re.compile(r"\([a-z]{2,30}\)")
# The small vowel of ファール is a sound of its own.
_DRAWN_OUT = re.compile("[ー〜~]|(?<!ふ)[ぁぃぅぇぉ]")
_KATAKANA = re.compile("[ァ-ヶー]{3,}")
_REPEATED = re.compile(r"(\w{2,6}?)(?:[やだ]?\1)+")
_CLAUSE = re.compile(r"([^\W_]++)([\W_]*+)")
_QUESTION_MARKS = frozenset("?❓❔")


class Clause(NamedTuple):
    text: str
    is_question: bool
    # The whole message, before its katakana were folded.
    as_typed: str

    def between_words(self, places: set[int]) -> set[int]:
        """Those that cut no loanword or lone noun in two: パスワード is no パス, nor かいぎ an 異議."""
        if not places:
            return places
        words = [*filter(lookup, _KATAKANA.findall(self.as_typed)), *_as_a_lone_noun(self.as_typed)]
        spans = (
            found.span() for word in words for found in re.finditer(re.escape(_respelt(word)), self.text)
        )
        return places.difference(*(range(start + 1, end) for start, end in spans))


def _as_a_lone_noun(text: str) -> list[str]:
    word = text.strip(" !。")
    return [word] if any(each.frequency and Pos.NOUN in each.main_pos for each in lookup(word)) else []


@lru_cache(maxsize=128)
def clauses(text: str, as_typed: str = "") -> tuple[Clause, ...]:
    """じゃあ始めよー！w is one clause, じゃあはじめよ. ありあり is あり."""
    as_typed = normalize(as_typed or text)
    return tuple(
        Clause(words, not _QUESTION_MARKS.isdisjoint(pause), as_typed)
        for run, pause in _CLAUSE.findall(_respelt(text))
        if (words := run.rstrip("w笑草っ"))
    )


def spelt(text: str) -> str:
    """As one word, without gestures: 参加🙋 is 参加."""
    return "".join(clause.text for clause in clauses(text.translate(_NO_GESTURES)))


def is_question(text: str) -> bool:
    return not _QUESTION_MARKS.isdisjoint(normalize(text))


def pattern_of(words: str) -> re.Pattern[str]:
    """Matches any of the words, which have spaces between and alternatives in braces."""
    alternatives = "|".join(_respelt(words).split()).replace("{", "(?:").replace("}", ")").replace(",", "|")
    return re.compile(alternatives or "(?!)")


def _respelt(text: str) -> str:
    text = EMOJI_NAME.sub(" ", fold(_RAISED_HAND.sub(" 挙手 ", normalize(text).strip())))
    text = _DRAWN_OUT.sub("", _RESPELLABLE.sub(lambda found: _RESPELT[found[0]], text))
    return _REPEATED.sub(r"\1", text)
