"""The explainer's messages that are no clue: reactions to a guess, asides, grumbles and talk about the bot.

Each is built from a closed list of words, so whatever else a message says makes it a clue.
"""

import re

from core.japanese.analysis import Fragments, squash
from core.japanese.analysis.text import NAMED_EMOJI, TypedText
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import KATAKANA, LETTER, to_hiragana
from core.japanese.word_lists import listed

_OPENERS = Fragments("reactions", "openers")
_REACTIONS = Fragments("reactions", "reactions", "nouns")
_ALL = Fragments("reactions", "openers", "reactions", "nouns", "endings")
_LONGEST = 60
_ABOUT_THE_BOT = re.compile(
    "(?:line|らいん|bot|ぼっと|dm|お題|おだい|通知|個ちゃ|個人ちゃっと|めっせーじ|ぼたん|とーく|りんく)"
    "(?:が|は|も|に|を|から|って|の|まだ|全然|ぜんぜん|何も|なにも|今|やっと|ちょっと|お題|通知|[ 、])*+"
    "(?:(?:来|き|こ|届|とど|見|み|出|で|開|ひら|押|お|動|うご|送)[かけいせえれらてっ]{0,4}(?:ない|ねー|ねえ|ません|へん|らん|ん)"
    "|(?:来|き|届い|届き|とどい|見|み|見え)(?:た|ました)|見てくる|見てき|見る|確認|どこ|ばぐった|ばぐってる|遅い|重い|反応しない|まだ|追加)"
)
# These words could each be a clue, so they pass only in the frame that makes them an aside.
_ASIDE = re.compile(
    "(?:とにー|ぼぶ|くりす|えみりー|かたかな語?|助詞|るーる|これ)(?:って|とは|は|の(?:かーど|るーる)(?:って|は)?)"
    "(?:何|なに|なん(?:だっけ)?|誰|だれ|どういう(?:こと|意味|るーる)|だめ|あり|なし)"
    "|(?:俺|おれ|私|わたし|あたし|僕|ぼく|うち|自分|わい)(?:か|の(?:番|ばん|たーん)|が(?:説明|出題|やる)|から|だった|やん)"
    "|(?<=[あえ][、 ,])(?:俺|おれ|私|わたし|あたし|僕|ぼく|うち|自分)(?:だ|です|や)|(?:ご飯|ごはん)食べてくる"
    "|(?:(?:ちょっと|ちょい|先に|さきに|ごめん|すまん|すみません)[ 、,]?)++"
    "(?:お?といれ|電話|でんわ|お?風呂|おふろ|離席|宅配|充電)"
    "(?:(?:に?(?:行|い)って|して|出て|入って)(?:くる|きます)|中|きた|来た)?(?=[ねわーw笑]*+(?!\\w))"
    "|(?:お?といれ|電話|でんわ|お?風呂|おふろ)(?:に?(?:行|い)って|して|出て|入って)(?:くる|きます|きていい)"
)
# A grumble names a guest, a rule or too many answers, and how that feels. Either half could be a clue.
_GRUMBLE = re.compile(
    "(?:また|連続で?|この|今回も?)?(?:(?:とにー|ぼぶ|くりす|えみりー)(?:のかーど|縛り)?|お題|るーる|それ(?=は?(?:ずる|反則))"
    "|(?:かたかな語?|助詞|色)(?:なし|無し|禁止|縛り|使えない|言えない)|[3三]語(?:だけ|まで|縛り)?"
    "|(?:[2-9二三何]|ふた|みっ)(?:個|こ|つ|回)も?(?:言う|いう|答える|こたえる))"
    "(?:の|って|とか)?[はがも]?[ 、]?(?:まじで?|ほんと|本当に|めっちゃ|ちょっと|さすがに)?"
    "(?:(?:むず|難し|きつ|つら|辛|しんど|めんど(?:くさ)?|うざ|ずる|多)い?|嫌い?|きらい|いや|やだ|面倒|無理|むり|苦手"
    "|勘弁(?:して)?|やめて|なし|だめ|禁止|反則|来た|きた|続く|出すぎ|かよ|じゃん)"
    "|また(?:とにー|ぼぶ|くりす|えみりー|俺|おれ|私|わたし|僕|お前|おまえ)(?=[かだやでじ]|(?!\\w))"
    "|(?:答え|回答)は(?:1人|一人|ひとり)?[1一](?:回|個|つ)(?:だけ|まで|ずつ)?|(?:どっちか|どれか)?[1一](?:個|つ)に(?:して|絞って)"
)
_FEELINGS = re.compile(
    "[\U0001f600-\U0001f64f\U0001f90c-\U0001f92f\U0001f970-\U0001f97a\U0001fae0-\U0001faf8"  # faces and hands
    "👀👆-👐💪🤷💓-💟💢💤-💨💫💭💯💡🎉🎊🎵🎶🌟🆗🆖]"
    r"|\((?:love|smile|laugh|happy|sad|cry|sweat|wink|heart|ok|sorry|thumbs up)\)"  # as Android names them
)
_PICTURE = re.compile(f"[{NAMED_EMOJI}\U0001f000-\U0001f3fa\U0001f400-\U0001faff☀-☄☔☕⚽-⛿✈⭐]")


def is_reaction(text: str) -> bool:
    """Whether it only reacts (惜しいね), is an aside (あ、俺か) or is about the bot (LINE来てない)."""
    if len(text) > _LONGEST:
        return False
    message = TypedText(_FEELINGS.sub(" ", text))
    # A picture of a thing is a clue, if a doubtful one; a face or bare punctuation is not.
    if _PICTURE.search(message.text):
        return False
    # Whatever else the clause says must then pass as a reaction: 通知が来たら鳴る does not.
    folded = message.folded
    for frame in (_GRUMBLE, _ABOUT_THE_BOT, _ASIDE):
        folded = frame.sub(" そう", folded)
    runs = map(to_hiragana, re.findall(f"[{KATAKANA}][{KATAKANA}ー]+", message.text))
    # Katakana is a word of its own, however well it cuts into fragments: ヨシダ, ボブカット.
    if any(run in folded and len(squash(run)) > 1 and not _is_listed(run) for run in runs):
        return False
    return all(map(_only_reacts, re.findall(f"[{LETTER}]+", folded)))


def _is_listed(word: str) -> bool:
    """As it stands, or drawn out, unless that is a loanword: コーチ is not こっち."""
    exact = listed("reactions", "reactions", "nouns", "endings")
    return word in exact or word.rstrip("ー") in exact or (word in _ALL and not _is_a_noun(word))


def _is_a_noun(word: str, tags: Tag = Tag.KATAKANA) -> bool:
    entries = (entry for entry in lookup(word) if entry.tags & tags)
    return any(Pos.NOUN in entry.main_pos and Pos.INTERJECTION not in entry.main_pos for entry in entries)


def _only_reacts(clause: str) -> bool:
    """Fillers alone can spell a clue (か + わ + いい), so a reaction must come first, openers aside."""
    if clause in _OPENERS or re.fullmatch("[a-z]|[wー]+", clause):
        return True
    is_a_noun = not _is_listed(clause) and _is_a_noun(clause, Tag.COMMON | Tag.KATAKANA)
    # そむりえ is also そう + 無理 + え, and 出すもの is 出す + も + の.
    if is_a_noun or "もの" in clause or clause in listed("reactions", "nouns"):
        return False
    return any(map(_REACTIONS.start, _OPENERS.remainders(clause))) and _ALL.make_up(clause)
