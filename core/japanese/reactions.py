"""The explainer's messages that are no clue: reactions to a guess, and talk about the bot."""

import re

from core.japanese.typed_text import LETTER, TypedText
from core.japanese.wrapping import all_listed

_LONGEST = 60
_ABOUT_THE_BOT = re.compile(
    "(?:line|らいん|bot|ぼっと|dm|お題|おだい|通知|個ちゃ|個人ちゃっと|めっせーじ|ぼたん|とーく)"
    "(?:が|は|も|に|から|って|の|まだ|全然|ぜんぜん|何も|なにも|今|やっと|ちょっと|お題|通知|[ 、])*"
    "(?:(?:来|き|こ|届|とど|見|み|出|で|開|ひら|押|お|動|うご)[かけいせえれらて]{0,3}(?:ない|ねー|ねえ|ません|へん|ん(?![ぁ-ゖ]))"
    "|来た|きた|届いた|とどいた|見た|みた|見てくる|見るね|確認|どこ|ばぐ|遅い|反応|まだ|友だち|友達|追加)"
)
_CLAUSE = re.compile(f"[{LETTER}]+")


def is_reaction(text: str) -> bool:
    """Whether the message only reacts (惜しいね, OK) or talks about the bot (LINE来てないよ)."""
    if len(text) > _LONGEST:
        return False
    folded = TypedText(text).folded
    if about := _ABOUT_THE_BOT.search(folded):
        folded = folded[: about.start()] + " " + folded[about.end() :]
    clauses = _CLAUSE.findall(folded)
    # Pictures alone are a clue, and a doubtful one; bare punctuation is not.
    if not clauses and not about:
        return not re.search(
            "[\U0001f300-\U0001f44a\U0001f451-\U0001f5ff\U0001f680-\U0001f6ff\U0001f93a-\U0001f96f\U0001f980-\U0001faff☀-⛿]",
            folded,
        )
    return all(all_listed(clause, "reactions") for clause in clauses)
