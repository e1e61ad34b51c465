"""What the referee has found in a clue, in one short line."""

from core.cards.names import quoted
from core.japanese.findings import Finding, Reason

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
