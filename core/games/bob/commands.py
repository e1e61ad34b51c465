"""The commands of Bob Jiten and its other ways to play. Their words are in commands.toml."""

from enum import StrEnum, auto

from core.japanese.guesses import Verdict
from core.moves import Command, Said
from core.phrasing.wording import read_wordings, shared_wording


class BobCommand(StrEnum):
    FOUL = auto()
    AWARD = auto()
    SKIP = auto()


_OWN = read_wordings(__package__, (*BobCommand, Command.APPROVE))

PASS = shared_wording(Command.PASS).also(
    likely="""
    {次の,別の,違う,他の}お題{,に,で}{,<する please lets>,<行く lets will>}
    お題{,を}{<変える please want>,チェンジ}
    """,
    fresh="{,流して}次<行く lets>",
)
JITEN_WORDINGS = (*_OWN.values(), PASS)

_NEXT_CLUE = shared_wording(Command.HINT).also(
    aliases="次の説明",
    fresh="""
        次{,の説明}{,へ,<行く lets please>,ちょうだい} もう一声
        {もっと,もう{少し,ちょい,ちょっと}}{,詳しく}{,<教える please>}
        もう{1つ,一つ,ひとつ,1個,一個}{,$give_me}
        """,
    requests="{他,ほか}に{は,ない,特徴は,ある}",
)
_GIVE_UP = shared_wording(Command.PASS).also(
    clear="{答え,正解}{,を}{<教える please>,<見せる please>,<見る will want>,<言う please>,言うて}"
)
# When Bob explains, not knowing only brings his next clue. In the quiz, that is what パス does.
_NOT_KNOWING = {"likely": "$no_idea", "fresh": "無理 さっぱり 知らん 知らない"}
RIDDLE_WORDINGS = (_NEXT_CLUE.also(**_NOT_KNOWING), _GIVE_UP)
QUIZ_WORDINGS = (_NEXT_CLUE, _GIVE_UP.also(**_NOT_KNOWING), _OWN[BobCommand.SKIP])


def is_answer(said: Said, verdict: Verdict) -> bool:
    """A right answer counts even if it reads as a command, but a wrong one gives way."""
    return verdict is Verdict.CORRECT or (verdict is Verdict.WRONG and said.command is None)
