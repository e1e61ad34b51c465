"""Text as terms: the dictionary forms of the words that carry its meaning."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.japanese.tagger import Token, tokenize

NOT = "!"  # starts a negated term: 飛べない is !飛ぶ
KANJI = re.compile("[一-鿿]")

_CONTENT = {"名詞", "動詞", "形容詞", "形状詞", "副詞", "接尾辞", "接頭辞"}
_SIZES = {"大きな": "大きい", "小さな": "小さい"}  # the only determiners that describe
_NOMINAL = {"名詞", "接尾辞", "接頭辞"}
# Grammar, and what people say around a description rather than in it.
_EMPTY_WORDS = """
    為る 有る 居る 成る 言う 出来る 遣る 来る 仕舞う 見える 呉れる 貰う 無い 良い 御座る 致す 思う
    分かる 知る 物 事 奴 時 際 為 様 方 感じ 筈 訳 等 達 さん ちゃん 君 的 さ 御 っぽい みたい
    そう 易い 中 内 辺 位 何 どう こう 良く 迚も 凄い 一寸 少し 結構 大体 多分 又 もう 未だ 先ず
    略 確か 矢張り 余り 本当 普通 一般 主 特に 大抵 基本 色々 沢山 違う 惜しい 近い 正解 残念 御免 降参
    説明 難しい 答え 御題 呼ぶ 因る 於く 就く 対する 指す なし 可成 目茶 目茶苦茶 もっと 急度 丁度
    全然 割と 例えば 絶対 ちゃんと 中々 偶に まあ そんな こんな あんな 若し 宜しく 成る程 是非 知れる
    下さる 願う 過ぎる 場合 行う 総称 名称 系 つ 侭 他 今 全く 勿論 以外 多い 大丈夫 らしい 為さる 必要
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
_NEGATED_PREDICATE = re.compile(r"(?:て|で)?(?:い|は|も)?(?:ら?れ)?(?:な[いくか]|ません|ず|ぬ)(?!と)")
_LACKED = re.compile(
    r"[がはのも]?(?:(?:入|はい)ってい?|(?:付|つ)いてい?|使わ|いら)?(?:[な無][いくし]|ありません)"
)
# With a question mark, じゃない seeks agreement.
_DENIED = re.compile(
    r"(?:じゃあ?|では|でも|で)(?:[な無][いく]|ありません|ねえ|ねー)(?!\?|ですか|か)"
    r"|と?は?(?:違|ちが)[ういっく]|以外"
)


class Word(NamedTuple):
    term: str
    start: int
    end: int
    reading: str  # of the surface, in hiragana
    nominal: bool

    def covers(self, other: "Word") -> bool:
        return self.start <= other.start and other.end <= self.end


def words_of(text: str) -> list[Word]:
    """The meaningful words of normalised text, in order."""
    return [
        Word(term, token.start, token.end, token.reading, token.pos1 in _NOMINAL)
        for token in tokenize(text)
        if (token.pos1 in _CONTENT or token.lemma in _SIZES) and (term := _term(token)) not in _EMPTY
    ]


def compounds_of(words: Sequence[Word]) -> Iterator[Word]:
    """Each two or three nouns in a row as one word, since the analyser splits 動物園 and 洗濯機."""
    for index, joined in enumerate(words):
        for word in words[index + 1 : index + 3]:
            if not (joined.nominal and word.nominal and joined.end == word.start):
                break
            joined = Word(
                joined.term + word.term, joined.start, word.end, joined.reading + word.reading, True
            )
            yield joined


def plain_reading(word: Word) -> str:
    """The reading of the word's dictionary form."""
    return word.reading if word.nominal else "".join(token.reading for token in tokenize(word.term))


def is_negated(word: Word, text: str) -> bool:
    """飛べない, 甘くない, 袖がない: a fact about the topic, told by what it lacks."""
    return (_LACKED if word.nominal else _NEGATED_PREDICATE).match(text, word.end) is not None


def is_denied(word: Word, text: str) -> bool:
    """野菜じゃない: what the topic is not."""
    return word.nominal and _DENIED.match(text, word.end) is not None


def _term(token: Token) -> str:
    if token.lemma in _SIZES:
        return _SIZES[token.lemma]
    if token.surface.isdecimal():
        return _in_kanji(token.surface)
    # The lemma of a name is its reading, and that of a loanword carries a gloss.
    return token.surface if token.unknown or token.pos2 == "固有名詞" else token.lemma.partition("-")[0]


def _in_kanji(digits: str) -> str:
    if len(digits) > 3:
        return digits
    places = zip(f"{int(digits):03}", ("百", "十", ""), strict=True)
    parts = (
        ("" if d == "1" and unit else "零一二三四五六七八九"[int(d)]) + unit for d, unit in places if d != "0"
    )
    return "".join(parts) or "零"
