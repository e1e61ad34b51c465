"""Whether a line is shaped as a remark or as a description. Unlike a reaction, either may use any words."""

import re

from core.japanese.kana import fold

_DRESSING = re.compile(r"(?:[\W_ーっw]|笑|草)+\Z")
_EXCLAIMS = re.compile(
    r"(?:え[えー]*っ?|あ[あー]*っ?|うわ[あー]*|いや[あー]*|まじ[でか]?|やば[いー]?|てか|くそ[おー]*|ちょ)[、,!?。\s]"
)
# About the speaker: what they thought, want or are off to do. Or a plea.
_PERSONAL = re.compile(
    "(?:と[思お]も?っ(?:た|てた)(?:わ|よ|のに|んだけど)?|ん[だや]けど|かよ|だっけ|[てで](?:くる|きます)(?:ね|わ)?"
    "|たくなっ(?:た|てきた)|[べみき]たい(?:な|わ)?(?<!みたい)(?<!みたいな)|飲みたい|(?:すい|減っ)た|悔し[いー]|惜しかった)\\Z"
    "|おまけ(?:して|で|に|くれ|ちょうだい)|でも(?:正解|いい|よくない|ええ)|正解に(?:して|なら)|(?:ほぼ|ほとんど)(?:同じ|一緒|正解|合って)"
)
_CONVERSATIONAL = re.compile(
    r"(?:[ねなわぞぜたてでろょ]|よう|[こもおぼ]う|たい|ない|ます|けど|から|のに|じゃん|やん|んだ|か)\Z"
)


def is_remark(text: str) -> bool:
    """え、また果物なんだけどw. A description would hardly be put so."""
    key = fold(text[:100]).strip()
    bare = _DRESSING.sub("", key)
    return bool(
        _PERSONAL.search(bare) or (_EXCLAIMS.match(key) and (bare != key or _CONVERSATIONAL.search(bare)))
    )


def may_be_remark(text: str) -> bool:
    """It does not end flatly, on a noun or a plain verb, as a definition does."""
    key = fold(text[:100]).strip()
    return (
        is_remark(text)
        or key.endswith(("w", "笑", "?"))
        or bool(_CONVERSATIONAL.search(_DRESSING.sub("", key)))
    )
