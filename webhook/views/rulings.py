"""Rulings that explain themselves, in one short line."""

from core.bob_jiten.own_topics import MAX_OTHER_SPELLINGS, MAX_TOPIC_LENGTH, TopicProblem
from core.japanese.findings import Finding, Reason
from core.japanese.kana import first_kana, fold, last_kana
from core.japanese.loanwords import find_loanwords
from core.japanese.particles import find_particles
from core.japanese.words import WordKind, judge_word
from core.notebook import Notebook
from core.word_basket.house import shortest_word
from webhook.views.names import one_line, quoted

TOPIC_PROBLEMS = {
    TopicProblem.EMPTY: "お題が空です",
    TopicProblem.TOO_LONG: f"お題と別の書き方は、それぞれ{MAX_TOPIC_LENGTH}文字までです",
    TopicProblem.TOO_MANY_SPELLINGS: f"別の書き方は{MAX_OTHER_SPELLINGS}個までです",
    TopicProblem.NOT_KATAKANA: "お題はカタカナの入った言葉にしてください",
    TopicProblem.UNANSWERABLE: "あいづちと区別できないので、お題にできません",
    TopicProblem.SEVERAL_WORDS: "お題は空白や記号で区切らずに書いてください。メモは（）に入れると省きます",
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
    word = judge_word(text)
    is_taught = any(reading in notebook.taught for reading in word.readings)
    if word.kind is WordKind.INFLECTED:
        return "× 名詞じゃないよ"
    if word.kind is WordKind.TALK or not word.readings:
        return "× ひとつの名詞には見えないよ"
    if word.kind is WordKind.UNKNOWN and not is_taught:
        return "△ 辞書にないよ。ほかの人が認めたら使える"
    playable = [reading for reading in word.readings if last_kana(reading) != "ん"]
    if not playable:
        return f"× 「ん」で終わるよ（{word.readings[0]}）"
    shortest = shortest_word(notebook.house)
    if not (playable := [reading for reading in playable if len(reading) >= shortest]):
        return f"× {shortest}文字に足りないよ（{word.readings[0]}）"
    spelt = (reading if fold(word.text) != reading else "" for reading in playable)
    ways = (
        f"{one_line(s)} {first_kana(r)}→{last_kana(r)}".strip() for s, r in zip(spelt, playable, strict=True)
    )
    return f"○ 使えるよ（{'、'.join(ways)}）"


def _as_a_clue(findings: tuple[Finding, ...]) -> str:
    if sure := [finding for finding in findings if finding.sure]:
        return "× " + "。".join(map(explain, sure[:_MAX_FINDINGS]))
    return f"△ {explain(findings[0])}。みんなで決めてね" if findings else ""
