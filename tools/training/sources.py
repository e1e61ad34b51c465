"""Where the counts come from: chat for grammar, the dictionary for rarer words, our lists for the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from core.japanese.analysis.model import BORROWED, COMMA, NOUN, SOUND, STOP, Kind, Role, kind_of
from core.japanese.analysis.text import TypedText
from core.japanese.clues.origins import Origin, known_origin, origin_of
from core.japanese.dictionary import Entry, Pos, Tag, lookup, query
from core.japanese.kana import is_hiragana, is_kana, is_katakana, to_hiragana, to_katakana
from core.japanese.tagger import Token, tokenize
from core.japanese.word_lists import listed, read_items, read_sections
from core.topics.built_in import built_in_topics
from tools.training.counts import Counts, general

_OWN_KIND_GRAMMAR, _OWN_KIND_CONTENT = 8, 120  # uses that make a word a kind by itself
# Frequencies on the Zipf scale, where 3 is once in a million words.
_BASIC, _COMMON, _RARE, _FAMOUS, _EVERYDAY = 3.7, 3.2, 1.5, 3.2, 4.7
_KATAKANA_RUN = re.compile("[ァ-ヺ][ァ-ヺー]+")
_KINDS = {
    Pos.NA_ADJECTIVE: Kind("形状詞", "一般"),
    Pos.SURU: Kind("名詞", "サ変可能"),
    Pos.NOUN | Pos.NO_ADJECTIVE: NOUN,
    Pos.ADVERB: Kind("副詞"),
    Pos.INTERJECTION: Kind("感動詞", "一般"),
}
# By a verb's last kana: its stems before ない, ます, ば and う, and before た.
_GODAN = dict(
    zip(
        "うくぐすつぬぶむる",
        (
            "わいえおっ",
            "かきけこい",
            "がぎげごい",
            "さしせそし",
            "たちてとっ",
            "なにねのん",
            "ばびべぼん",
            "まみめもん",
            "らりれろっ",
        ),
        strict=True,
    )
)
_BEFORE_TA = {"っ": "連用形-促音便", "い": "連用形-イ音便", "ん": "連用形-撥音便", "し": "連用形"}
_ADJECTIVE = {"い": "終止形", "く": "連用形", "かっ": "連用形-促音便", "けれ": "仮定形", "": "語幹"}


def count_chat(counts: Counts, lines: Sequence[str]) -> None:
    messages = [list(_words(TypedText(line).text)) for line in lines]
    uses = Counter(kind for message in messages for _, kind in message)

    def pooled(kind: Kind) -> Kind:
        grammar = kind.role in (Role.PARTICLE, Role.AUXILIARY)
        return kind if uses[kind] >= (_OWN_KIND_GRAMMAR if grammar else _OWN_KIND_CONTENT) else general(kind)

    for message in messages:
        kinds = [STOP, *(pooled(kind) for _, kind in message), STOP]
        counts.pairs.update(pairwise(kinds))
        counts.seen.update(kinds[1:])
        for (token, _), kind in zip(message, kinds[1:], strict=False):
            typed = token.surface
            word = to_hiragana(typed) if is_kana(typed) else token.reading
            explained = not is_katakana(typed) or known_origin(typed) not in (None, Origin.UNKNOWN)
            if kind.role is not Role.MARK and is_kana(word) and explained:
                counts.add(word, kind, 1, is_hiragana(typed), is_katakana(typed))


def _words(text: str) -> Iterator[tuple[Token, Kind]]:
    place = 0
    for token in tokenize(text):
        kind = kind_of(token)
        if token.start > place:
            yield token, COMMA
        place = token.end
        if not token.surface.strip("ーぁぃぅぇぉっ"):
            continue
        if is_katakana(token.surface) and known_origin(token.surface) in (Origin.LOAN, Origin.NAME, None):
            kind = BORROWED
        elif (
            token.pos1 == "名詞" and _KATAKANA_RUN.search(token.lemma) and not is_kana(token.surface)
        ):  # 珈琲
            kind = BORROWED if any(map(_is_borrowed, lookup(token.surface))) else kind
        elif is_hiragana(token.surface) and (token.unknown or token.goshu in ("外", "記号")):
            # The analyser has lost its way, and the next word is as likely to be wrong.
            return
        elif kind.pos1 == "副詞" and any(Tag.MIMETIC in entry.tags for entry in lookup(token.surface)):
            kind = SOUND if len(token.surface) > 3 or is_katakana(token.surface) else kind
        yield token, kind


def count_dictionary(counts: Counts) -> None:
    """Each word gets the uses that its frequency predicts in a corpus of this size."""
    for (key,) in query("SELECT DISTINCT key FROM forms WHERE spelling = '' AND length(key) < 15"):
        for entry in lookup(key) if is_hiragana(key) and len(key) > 1 else ():
            if not entry.tags & (Tag.ARCHAIC | Tag.IRREGULAR) and is_kana(entry.spelling):
                _count_entry(counts, key, entry)
    for (name,) in query(
        "SELECT DISTINCT spelling FROM names WHERE frequency >= 33 AND length(spelling) > 3"
    ):
        if is_katakana(name) and not lookup(name) and known_origin(name) in (Origin.LOAN, Origin.NAME):
            counts.add(to_hiragana(name), BORROWED, _uses(counts, _COMMON - 0.5))


def _count_entry(counts: Counts, key: str, entry: Entry) -> None:
    floor = (
        _BASIC if Tag.BASIC in entry.tags else _COMMON if entry.tags & (Tag.COMMON | Tag.MIMETIC) else _RARE
    )
    usual = entry.tags & (Tag.COMMON | Tag.MAIN_READING)
    uses = _uses(counts, max(entry.frequency - (0 if usual else 1.5), floor))
    in_use = entry.frequency or entry.tags & (Tag.COMMON_ENTRY | Tag.LISTED | Tag.MIMETIC)
    if _is_borrowed(entry):
        if entry.pos & ~(Pos.VERB | Pos.ADJECTIVE) and (in_use or (usual and len(key) < 7)):
            counts.add(key, BORROWED, uses)
        return
    if is_katakana(entry.kana) and known_origin(entry.kana) in (Origin.LOAN, Origin.NAME):
        return  # another entry for a loanword, under its kanji: 洋灯 for ランプ
    if not entry.common and key in _everyday():
        uses /= 20  # the berry ぐみ owes its count to the sweet
    in_kana = bool(entry.tags & (Tag.USUALLY_KANA | Tag.KANA_ONLY))
    if not (in_use or (in_kana and usual and len(key) < 6)):
        return
    katakana = in_kana and is_katakana(entry.kana)
    for word, kind in _forms(key, entry):
        share = counts.seen[kind] / counts.seen[kind._replace(form="終止形")] / 3 if kind.form else 1
        counts.add(word, kind, uses * share, 0.3 if katakana else 0.8 * in_kana, 0.6 if katakana else 0.01)


def _is_borrowed(entry: Entry) -> bool:
    """The ゴム of けしゴム counts, but nobody hears a loanword in チャブだい."""
    if Tag.MIMETIC in entry.tags and Tag.LOANWORD not in entry.tags:
        return False
    whole = entry.tags & (Tag.KATAKANA | Tag.LOANWORD)
    halves = [half for half in _KATAKANA_RUN.findall(entry.kana) if half != entry.kana]
    parts = [to_katakana(entry.kana)] if whole else [h for h in halves if any(e.common for e in lookup(h))]
    return any(known_origin(part) in (Origin.LOAN, Origin.NAME) for part in parts)


def _forms(key: str, entry: Entry) -> Iterator[tuple[str, Kind]]:
    stem, last = key[:-1], key[-1]
    if Pos.EXPRESSION in entry.main_pos or (entry.main_pos & (Pos.VERB | Pos.ADJECTIVE) and len(key) > 7):
        return
    if Pos.ADJECTIVE in entry.main_pos and last == "い":
        yield from ((stem + ending, Kind("形容詞", "一般", form)) for ending, form in _ADJECTIVE.items())
    elif Pos.VERB in entry.main_pos and last in _GODAN and not key.endswith("する"):
        a, i, e, o, t = tuple(_GODAN[last])
        endings = [
            (a, "未然形"),
            (i, "連用形"),
            (e, "仮定形"),
            (e, "命令形"),
            (o + "う", "意志推量形"),
            (t, _BEFORE_TA[t]),
        ]
        # A verb like 食べる keeps one stem, where 帰る has five.
        if last == "る" and any(
            t.conjugation.startswith("未然") for t in tokenize(entry.headword[:-1] + "ない")
        ):
            endings = [
                ("", "未然形"),
                ("", "連用形"),
                ("れ", "仮定形"),
                ("ろ", "命令形"),
                ("よう", "意志推量形"),
            ]
        yield from (
            (stem + ending, Kind("動詞", "一般", form)) for ending, form in (*endings, (last, "終止形"))
        )
    elif Tag.MIMETIC in entry.tags:
        yield key, SOUND
    else:
        yield from [(key, kind) for pos, kind in _KINDS.items() if entry.main_pos & pos][:1]


def count_our_words(counts: Counts) -> None:
    """Clues name things more often than small talk does, and friends use dialect that strangers do not."""
    origins = read_sections("origins.txt")
    for word in sorted(_everyday()):
        counts.add(word, BORROWED, _uses(counts, _EVERYDAY))
    for name in sorted({*read_items("famous_names.txt"), *origins["borrowed"], *origins["coined"]}):
        is_foreign = is_katakana(name) and origin_of(name) in (Origin.LOAN, Origin.NAME)
        if len(name) > 2 and (is_foreign or name in origins["coined"]):
            counts.add(to_hiragana(name), BORROWED, _uses(counts, _FAMOUS))
    for word in filter(is_kana, (*origins["native"], *origins["naturalised"])):
        counts.add(to_hiragana(word), NOUN, _uses(counts, _COMMON), 0.3, 0.5)
    for heading, words in read_sections("colloquial.txt").items():
        model_word = kind_of(tokenize(heading.replace("/", ""))[-1])
        for word in words:
            kind = model_word if model_word in counts.seen else general(model_word)
            counts.add(word, kind, counts.seen[kind] / 30, 1)


@cache
def _everyday() -> frozenset[str]:
    spellings = (spelling for topic in built_in_topics() for spelling in topic.spellings)
    return listed("origins", "everyday") | set(map(to_hiragana, filter(is_katakana, spellings)))


def _uses(counts: Counts, frequency: float) -> float:
    return counts.seen.total() * 10 ** (frequency - 9)
