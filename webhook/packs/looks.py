"""What a topic looks like: one loanword, where the text around it is a name, a category or a sentence."""

import re
from enum import Enum, auto
from functools import cache, lru_cache

from core.house import LEVELS
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import fold, is_hiragana, is_katakana
from core.japanese.tagger import tokenize
from core.japanese.words.nouns import find_name
from core.topics.built_in import Topic, built_in_topics, categories

_LEVEL_NAMES = {1: "簡単 易しい やさしい 初級 easy", 2: "普通 中級 normal", 3: "難しい 上級 hard"}
_LEVELS = {
    fold(name): level
    for level, label in LEVELS.items()
    for name in (label, f"{level}", f"{level}.0", "★" * level, *_LEVEL_NAMES[level].split())
}
_KINDS = (
    "スポーツ フルーツ フード ドリンク スイーツ デザート グルメ ベジタブル アニマル ペット ファッション "
    "アパレル コスメ ビューティー アクセサリー キッチン インテリア リビング オフィス ビジネス スクール "
    "アウトドア インドア レジャー トラベル ホビー ゲーム アニメ マンガ エンタメ エンターテインメント "
    "ミュージック アート カルチャー サイエンス ネイチャー テクノロジー ガジェット デジタル ライフ "
    "イベント キャラクター キャラ ブランド グッズ アイテム ツール ステーショナリー ビークル スポット "
    "イージー ノーマル ハード たべもの のみもの のりもの どうぶつ くだもの やさい おかし いきもの "
    "飲み物 果物 野菜 動物 生き物 道具 家電 家具 楽器 文房具 服 その他 そのた"
)
_ONLY_A_KIND = re.compile(
    r"..(?:[編篇系類]|部門|の部|の案|の分|担当|関[係連]|用[品語具]|一覧)$|^[ァ-ヶ]行$|^ここ(?:から|まで)"
    r"|^第?\d+ ?(?:ラウンド|ステージ|ゲーム|セット)$"
    r"|^(?:レベル|ステージ|ラウンド|パート|グループ|チーム|カテゴリー?|ジャンル) ?[A-Z\d❶]$"
)
_ENDS_AS_A_KIND = re.compile(
    r"[^\W_]{2}(?:道具|器具|機器|製品|雑貨|料理|向け|用|もの|メニュー|グッズ|アイテム|スポーツ|シリーズ)$"
)
_LONGEST_NAME = 5
_CALLED = re.compile("(?:さん|くん|君|ちゃん|先生|チーム|班)$|^(?:パパ|ママ)$")
_KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]")
_MORE_THAN_A_LOANWORD = re.compile("[一-鿿]$|[ぁ-ゖ]")


class Look(Enum):
    TOPIC = auto()
    PHRASE = auto()  # ポン酢 may be a topic, but next to one it is more likely a note
    KIND = auto()  # so may スポーツ, but next to one it is a category
    PERSON = auto()  # and ケン, but next to one it is who thought of it
    OTHER = auto()

    @property
    def is_label(self) -> bool:
        return self in (Look.KIND, Look.PERSON)


@lru_cache(maxsize=4096)
def look_of(word: str) -> Look:
    if is_kind(word):
        return Look.KIND
    if _is_person(word):
        return Look.PERSON
    if not _KATAKANA.search(word):
        return Look.TOPIC if is_hiragana(word) and is_common_loanword(word) else Look.OTHER
    if is_sentence(word):
        return Look.OTHER
    is_listed = is_katakana(word[-1]) and lookup(word)  # 消しゴム
    return Look.PHRASE if _MORE_THAN_A_LOANWORD.search(word) and not is_listed else Look.TOPIC


def could_be_a_topic(word: str) -> bool:
    look = look_of(word)
    return look is Look.TOPIC or (look is not Look.OTHER and bool(_KATAKANA.search(word)))


def level_named(text: str) -> int | None:
    return _LEVELS.get(fold(text))


def is_kind(word: str) -> bool:
    """Whether it is what people sort topics under: スポーツ, 夏のスポーツ, キッチン用品, 初級."""
    last = word.rpartition("の")[2]
    return word in _kinds() or last in _kinds() or is_only_a_kind(word) or bool(_ENDS_AS_A_KIND.search(word))


def is_only_a_kind(word: str) -> bool:
    """スポーツ編 and キッチン用品 are never topics, as スポーツ and イタリア料理 may be."""
    return bool(_ONLY_A_KIND.search(word))


def is_place(word: str) -> bool:
    return [token.pos3 for token in tokenize(word)] == ["地名"]


def is_sentence(text: str) -> bool:
    if is_hiragana(text):
        # Any topic may be typed in hiragana, so only the dictionary can tell that など is none.
        return bool(entries := lookup(text)) and not any(Pos.NOUN in entry.pos for entry in entries)
    if not re.search("[ぁ-ゖ]", text) or is_known(text):
        return False
    tokens = tokenize(text)
    particles = (token.surface for token in tokens if token.pos1 == "助詞")
    return tokens[-1].pos1 in ("動詞", "助動詞", "形容詞", "助詞") or any(
        p in "をはがでに" for p in particles
    )


def is_known(word: str) -> bool:
    return bool(built_in(word) or lookup(word) or find_name(word))


def built_in(word: str) -> Topic | None:
    return _built_in().get(fold(word))


def are_of_a_kind(words: list[str]) -> bool:
    """ピザ and パスタ: two of our own topics, from one category."""
    topics = [topic for word in words if (topic := built_in(word))]
    return len(set(topics)) == len(words) and len({topic.category for topic in topics}) == 1


def _is_person(word: str) -> bool:
    if _CALLED.search(word):
        return is_katakana(word) or all(entry.spelling != word for entry in lookup(word))
    if len(word) > _LONGEST_NAME or not is_katakana(word) or is_common_loanword(word):
        return False
    # Before さん, the analyser prefers a name to a word that sounds the same. エジソン has a Latin spelling.
    name = tokenize(f"{word}さん")[-2:][0]
    is_whole = name.surface == word or len(word) < 4
    return name.pos3 == "人名" and is_whole and (len(word) < 4 or "-" not in name.lemma)


def is_common_loanword(word: str) -> bool:
    return bool(built_in(word)) or any(Tag.KATAKANA in each.tags and each.common for each in lookup(word)[:1])


@cache
def _kinds() -> frozenset[str]:
    levels = " ".join((*_LEVEL_NAMES.values(), *LEVELS.values()))
    return frozenset((*_KINDS.split(), *levels.split(), *categories()))


@cache
def _built_in() -> dict[str, Topic]:
    return {fold(spelling): topic for topic in built_in_topics() for spelling in topic.spellings}
