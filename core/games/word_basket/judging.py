"""A word apart from any game: for /判定, and for `kotobako judge word`."""

from core.cards.names import one_line
from core.game import Ruling
from core.japanese.kana import first_kana, fold, last_kana
from core.japanese.words import WordKind, judge_word
from core.notebook import Notebook

from .attempts import read_attempts
from .plays import flaw_in, shortest_word

_WORD_KINDS = {
    WordKind.NOUN: "○ 名詞です",
    WordKind.UNKNOWN: "△ 辞書にないので、みんなで決めます",
    WordKind.INFLECTED: "× 動詞や形容詞は使えません",
    WordKind.TALK: "× 単語ではなく、おしゃべりです",
}


def as_a_play(text: str, notebook: Notebook) -> str:
    """How a word would be ruled on in this chat, whatever the field and the hand."""
    word = next((each.word for each in read_attempts(text, notebook, reach_is_due=False)), None)
    if word is None or word.kind is WordKind.TALK or not word.readings:
        return "× ひとつの名詞には見えないよ"
    if word.kind is WordKind.INFLECTED:
        return "× 名詞じゃないよ"
    if word.kind is not WordKind.NOUN:
        return "△ 辞書にないよ。ほかの人が認めたら使える"
    shortest, first = shortest_word(notebook.house), word.readings[0]
    ways = [
        f"{one_line(each) if fold(text) != each else ''} {first_kana(each)}→{last_kana(each)}".strip()
        for each in word.readings
        if not flaw_in(each, shortest)
    ]
    if ways:
        return f"○ 使えるよ（{'、'.join(ways)}）"
    flaw = f"{shortest}文字に足りないよ" if len(first) < shortest else "「ん」で終わるよ"
    return f"× {flaw}（{one_line(first)}）"


def ruling_on_word(text: str) -> Ruling:
    word = judge_word(text)
    readings = f"（{'・'.join(word.readings)}）" if word.readings else ""
    facts = {"noun": word.kind is WordKind.NOUN, "readings": word.readings}
    return Ruling(facts, f"{_WORD_KINDS[word.kind]}：{word.text}{readings}")
