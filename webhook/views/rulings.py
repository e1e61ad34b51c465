"""Rulings that explain themselves, in one short line."""

from collections.abc import Mapping
from enum import Enum

from core.bob_jiten.own_topics import MAX_OTHER_SPELLINGS, MAX_TOPIC_LENGTH, TopicProblem
from core.game import Notice
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.findings import Finding, Reason
from core.japanese.kana import first_kana, fold, last_kana
from core.notebook import Notebook
from core.word_basket.plays import playable_readings
from core.word_basket.state import Refusal
from webhook.views.names import one_line, quoted

TOPIC_PROBLEMS = {
    TopicProblem.EMPTY: "お題が空です",
    TopicProblem.TOO_LONG: f"お題と別の書き方は、それぞれ{MAX_TOPIC_LENGTH}文字までです",
    TopicProblem.TOO_MANY_SPELLINGS: f"別の書き方は{MAX_OTHER_SPELLINGS}個までです",
    TopicProblem.NOT_KATAKANA: "お題はカタカナの入った言葉にしてください",
    TopicProblem.UNANSWERABLE: "あいづちと区別できないので、お題にできません",
    TopicProblem.SEVERAL_WORDS: "お題は空白や記号で区切らずに書いてください。注は（）に入れると省きます",
}

_BY_ITSELF = {
    Reason.LOANWORD: "はカタカナ語",
    Reason.ATEJI: "はカタカナ語の当て字",
    Reason.HIRAGANA: "はひらがなで書いたカタカナ語",
    Reason.LATIN: "は外国の言葉",
    Reason.MIXED: "はカタカナ語まじり",
    Reason.NAME: "は外国の名前",
    Reason.NATURALISED: "はもともと外国の言葉",
    Reason.UNKNOWN: "は辞書にないカタカナ",
    Reason.PARTICLE: "は助詞",
    Reason.SENTENCE: "は単語ではなく文",
    Reason.TOO_MANY_WORDS: "は4つめの言葉",
    Reason.COLOUR: "は色の言葉",
    Reason.TOPIC: "はお題そのもの",
}
_WITH_SOURCE = {Reason.ATEJI: "は{}の当て字", Reason.HIRAGANA: "は{}のこと", Reason.MIXED: "は{}から来た言葉"}
_UNPLAYABLE: Mapping[Enum, str] = {
    Refusal.NOT_A_NOUN: "× 名詞じゃないよ",
    Refusal.NOT_A_WORD: "× ひとつの名詞には見えないよ",
    Refusal.NOT_IN_DICTIONARY: "△ 辞書にないよ。ほかの人が認めたら使える",
    Refusal.ENDS_ON_N: "× 「ん」で終わるよ（{reading}）",
    Refusal.TOO_SHORT: "× {shortest}文字に足りないよ（{reading}）",
}
_MAX_FINDINGS = 3


def explain(finding: Finding) -> str:
    if finding.reason is Reason.PICTURE:
        return "絵で伝えたみたい"
    if not finding.word:
        return "取り消した説明に、使えない言葉があった"
    source = finding.source
    if source and source != finding.word and finding.reason in _WITH_SOURCE:
        is_part = finding.reason is Reason.MIXED and source in finding.word
        template = "には{}が入っている" if is_part else _WITH_SOURCE[finding.reason]
        return quoted(finding.word) + template.format(quoted(source))
    return quoted(finding.word) + _BY_ITSELF[finding.reason]


def ruling(text: str, notebook: Notebook) -> str:
    """The answer to /判定: how each game would treat the text."""
    lines = [f"{quoted(text)}の判定", f"・ワードバスケット {_as_a_play(text, notebook)}"]
    lines.append(f"・ボブジテン {_as_a_clue(find_loanwords(text)) or '○ カタカナ語はないよ'}")
    if on_tonys_card := _as_a_clue(find_particles(text)):
        lines.append(f"・トニーのとき {on_tonys_card}")
    return "\n".join(lines)


def _as_a_play(text: str, notebook: Notebook) -> str:
    readings = playable_readings(text, notebook)
    if isinstance(readings, Notice):
        return _UNPLAYABLE[readings.about].format(reading=one_line(readings.word), shortest=readings.detail)
    ways = (
        f"{one_line(each) if fold(text) != each else ''} {first_kana(each)}→{last_kana(each)}".strip()
        for each in readings
    )
    return f"○ 使えるよ（{'、'.join(ways)}）"


def _as_a_clue(findings: tuple[Finding, ...]) -> str:
    if sure := [finding for finding in findings if finding.sure]:
        return "× " + "。".join(map(explain, sure[:_MAX_FINDINGS]))
    return f"△ {explain(findings[0])}。みんなで決めてね" if findings else ""
