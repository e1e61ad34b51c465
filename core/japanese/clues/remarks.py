"""Whether a line is shaped as a remark or as a description. Unlike a reaction, either may use any words."""

import re

from core.japanese.kana import fold

_DRESSING = re.compile(r"(?:[\W_ーっw]|笑|草)+\Z")
_EXCLAIMS = re.compile(
    r"(?:え[えー]*っ?|あ[あー]*っ?|うわ[あー]*|いや[あー]*|まじ[でか]?|やば[いー]?|てか|くそ[おー]*|ちょ)[、,!?。\s]"
)
_LAUGHS = re.compile(r"[w笑草]\W*\Z")
# About the speaker: what they thought or feel. Or a plea.
_PERSONAL = re.compile(
    r"(?:かと[思お]も?っ(?:た|てた)(?:わ|よ|のに|んだけど)?|かよ|だっけ|たくなってきた|悔し[いー]|惜しかった)\Z"
    r"|\A(?:ちょっと|ごめん|先に).*[てで](?:くる|きます)[ねわ]?\Z|\Aまた.*ん[だや]けど\Z"
    "|おまけ(?:して|くれ|ちょうだい)|でも(?:正解|いいでしょ|いいじゃん|よくない|ええやん)|正解に(?:して|なら)"
    "|(?:ほぼ|ほとんど)(?:正解|(?:同じ|一緒)(?:じゃん|やん|でしょ))"
)
_COMPLAINS = re.compile(r"(?:けど|のに|じゃん|やん|[ただい]わ)\Z")
_CONVERSATIONAL = re.compile(
    r"(?:[ねなわぞぜたてでろょ]|よう|[こもおぼ]う|たい|ない|ます|ください|ごめん|けど|から|のに|じゃん|やん|んだ|か)\Z"
)


def is_remark(text: str) -> bool:
    """え、また果物なんだけどw. A description would hardly be put so, though it may end in けど or てくる."""
    key = fold(text[:100]).strip()
    bare = _DRESSING.sub("", key)
    signs = (_EXCLAIMS.match(key), _COMPLAINS.search(bare), _LAUGHS.search(key))
    return bool(_PERSONAL.search(bare)) or sum(map(bool, signs)) >= 2


def may_be_remark(text: str) -> bool:
    """It does not end flatly, on a noun or a plain verb, as a definition does."""
    key = fold(text[:100]).strip()
    is_chatty = key.endswith(("w", "笑", "?")) or _CONVERSATIONAL.search(_DRESSING.sub("", key))
    return bool(is_chatty) or is_remark(text)
