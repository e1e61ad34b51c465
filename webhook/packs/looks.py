"""What a topic looks like: one loanword, where the text around it is a category or a sentence."""

import re

from core.house import LEVELS
from core.japanese.dictionary import Pos, lookup
from core.japanese.kana import KATAKANA_RUN, fold, is_hiragana
from core.japanese.tagger import tokenize
from core.japanese.words.nouns import find_name
from core.topics.built_in import categories, topic_named

_LEVEL_SYNONYMS = {1: "簡単 易しい やさしい 初級 easy", 2: "普通 中級 normal", 3: "難しい 上級 hard"}
LEVEL_NAMES = {
    fold(name): level
    for level, label in LEVELS.items()
    for name in (label, f"{level}", f"{level}.0", "★" * level, *_LEVEL_SYNONYMS[level].split())
}
_LABELS = {*categories(), *filter(str.isalpha, LEVEL_NAMES)}
HEADING = re.compile(  # wording that no topic has
    r"\w\w(?:[編篇系類]|部門|の[部案分]|担当|関[係連]|用[品語具]|一覧)$|^[ァ-ヶ]行$|^ここ(?:から|まで)"
    r"|^第?\d+ ?(?:ラウンド|ステージ|ゲーム)$"
    r"|^(?:レベル|ステージ|ラウンド|パート|グループ|チーム|カテゴリー?|ジャンル) ?[A-Z\d❶]$"
)
_KIND = re.compile(
    "(?:^|の)(?:スポーツ|フルーツ|フード|ドリンク|スイーツ|デザート|グルメ|ベジタブル|アニマル|ペット|"
    "ファッション|アパレル|コスメ|アクセサリー|キッチン|インテリア|リビング|オフィス|ビジネス|スクール|"
    "アウトドア|インドア|レジャー|トラベル|ホビー|ゲーム|アニメ|マンガ|エンタメ|ミュージック|アート|"
    "テクノロジー|ガジェット|イベント|キャラクター|キャラ|ブランド|グッズ|イージー|ノーマル|ハード|"
    "たべもの|のみもの|のりもの|どうぶつ|くだもの|やさい|おかし|いきもの|"
    "飲み物|果物|野菜|動物|生き物|道具|家電|家具|楽器|文房具|服|その他)$"
    "|..(?:道具|器具|機器|製品|雑貨|料理|向け|用|もの|メニュー|グッズ|アイテム|シリーズ)$|[A-Z0-9一-鿿]チーム$"
)


def is_loanword(word: str) -> bool:
    """Whether it could be a topic, and is not more likely to be something said about one."""
    return not (is_kind(word) or is_sentence(word)) if KATAKANA_RUN.search(word) else bool(category_of(word))


def is_phrase(word: str) -> bool:
    """イタリアの丸いパン could be a topic, but after one it is a note."""
    return bool(re.search("[ぁ-ゖ]|[一-鿿]$", word)) and not is_known(word)


def is_kind(word: str) -> bool:
    """Whether people sort topics under it: スポーツ, 夏のスポーツ, イタリア料理, 初級."""
    return word in _LABELS or bool(_KIND.search(word) or HEADING.search(word))


def is_sentence(text: str) -> bool:
    if is_hiragana(text):
        # Any topic may be typed in hiragana, so only the dictionary can tell that など is none.
        return bool(entries := lookup(text)) and not any(Pos.NOUN in entry.pos for entry in entries)
    if not re.search("[ぁ-ゖ]", text) or is_known(text):
        return False
    tokens = tokenize(text)
    has_case = any(token.pos1 == "助詞" and token.surface in "をはがでに" for token in tokens)
    return has_case or tokens[-1].pos1 in ("動詞", "助動詞", "形容詞", "助詞")


def is_known(word: str) -> bool:
    return bool(category_of(word) or lookup(word) or find_name(word))


def are_alike(words: list[str]) -> bool:
    """ピザ, パスタ and ドリア: mostly our own topics, from one category, and no name among them."""
    known = list(filter(None, map(category_of, words)))
    return len(known) > max(len(words) / 2, 1) and len(set(known)) == 1 and not any(map(is_name, words))


def is_name(word: str) -> bool:
    # Before さん, the analyser prefers a name to a word that sounds the same.
    return not category_of(word) and tokenize(f"{word}さん")[-2:][0].pos3 in ("人名", "地名")


def category_of(word: str) -> str:
    return topic.category if (topic := topic_named(word)) else ""
