"""The explainer's messages that are no clue: reactions to a guess, and talk about the bot."""

import re

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag, lookup, variants
from core.japanese.fragments import all_listed, has_fragment_at, is_listed, joints, squash
from core.japanese.kana import fold, to_hiragana
from core.japanese.lexicon import NOMINAL
from core.japanese.typed_text import KATAKANA, LETTER, TypedText

_LONGEST = 60
_ABOUT_THE_BOT = re.compile(
    "(?:line|らいん|bot|ぼっと|dm|お題|おだい|通知|個ちゃ|個人ちゃっと|めっせーじ|ぼたん|とーく|りんく)"
    "(?:が|は|も|に|を|から|って|の|まだ|全然|ぜんぜん|何も|なにも|今|やっと|ちょっと|お題|通知|[ 、])*+"
    "(?:(?:来|き|こ|届|とど|見|み|出|で|開|ひら|押|お|動|うご|送)[かけいせえれらてっ]{0,4}(?:ない|ねー|ねえ|ません|へん|らん|ん)"
    "|(?:来|き|届い|届き|とどい|見|み|見え)(?:た|ました)|見てくる|見てき|見る|確認|どこ|ばぐった|ばぐってる|遅い|重い|反応しない|まだ|追加)"
)
_FEELINGS = re.compile(
    "[\U0001f600-\U0001f64f\U0001f90c-\U0001f92f\U0001f970-\U0001f97a\U0001fae0-\U0001faf8"  # faces and hands
    "👀👆-👐💪🤷💓-💟💢💤-💨💫💭💯💡🎉🎊🎵🎶🌟🆗🆖]"
)
_PICTURE = re.compile("[\U0001f000-\U0001f3fa\U0001f400-\U0001faff☀-☄☔☕⚽-⛿✈⭐]")


def is_reaction(text: str) -> bool:
    """Whether the message only reacts (惜しいね, OK) or talks about the bot (LINE来てないよ)."""
    if len(text) > _LONGEST:
        return False
    message = TypedText(text)
    # A picture of a thing is a clue, if a doubtful one; a face or bare punctuation is not.
    if _PICTURE.search(_FEELINGS.sub("", message.text)):
        return False
    # Whatever else the clause says must then pass as a reaction: 通知が来たら鳴る does not.
    folded = _ABOUT_THE_BOT.sub(" そう", message.folded)
    clauses = re.findall(f"[{LETTER}]+", folded)
    runs = map(to_hiragana, re.findall(f"[{KATAKANA}][{KATAKANA}ー]+", message.text))
    words = (*clauses, *(run for run in runs if run in folded))
    return all(map(_only_reacts, clauses)) and not any(map(_is_a_loanword, words))


def _is_a_loanword(word: str) -> bool:
    """A noun that only sounds like fragments: ソムリエ is そう + 無理 + え."""
    listed = folded_words("reactions") | folded_words("reaction_openers") | folded_words("reaction_endings")
    if not listed.isdisjoint((word, word.rstrip("ー"))) or len(squash(word)) < 2:
        return False
    entries = [entry for entry in lookup(word) if Tag.KATAKANA in entry.tags]
    if any(
        Pos.INTERJECTION in entry.main_pos or not listed.isdisjoint(map(fold, variants(entry.id)))
        for entry in entries
    ):
        return False
    return any(entry.main_pos & NOMINAL for entry in entries)


def _only_reacts(clause: str) -> bool:
    """Fillers alone can spell a clue (か + わ + いい), so a reaction must come first, openers aside."""
    if is_listed(clause, "reaction_openers") or re.fullmatch("[a-z]|[wー]+", clause):
        return True
    if not is_listed(clause, "reactions") and any(
        e.common and Pos.NOUN in e.main_pos for e in lookup(clause)
    ):
        return False
    opens = has_fragment_at(clause, joints(clause, "reaction_openers"), "reactions")
    return opens and all_listed(clause, "reactions", "reaction_openers", "reaction_endings")
