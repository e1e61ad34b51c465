"""Why a move is refused, and what a hint says."""

from core.news import Note


class Refusal(Note):
    TOO_SHORT = "{word}は短いよ。{detail}文字以上でね"
    LAST_TOO_SHORT = "最後の1枚は{detail}文字以上でね"
    NO_MATCHING_CARD = "{word}の終わりは「{detail}」。合うカードが手札にないよ"
    CARD_NOT_HELD = "「{detail}」は手札にないよ"
    CARD_DOES_NOT_FIT = "{word}では「{detail}」は出せないよ"
    ENDS_ON_N = "{word}は「ん」で終わっちゃうよ。ほかの言葉にしよう"
    REPEATED = "{word}は自分が前に出した言葉。続けては使えないよ"
    BARRED = "{word}は異議が通ったので、この回は使えないよ"
    NOT_A_NOUN = "{word}は名詞じゃないよ"
    WILD_ON_TOP = "数字のカードは場にできないよ。ほかのを選んでね"
    NOT_ON_LAST_CARD = "リーチは残り1枚のときだよ"
    TOO_SOON_TO_CATCH = "リーチ忘れを言えるのは、出してから10秒後だよ"
    NOBODY_TO_CATCH = "リーチ忘れの人はいないよ"
    NOTHING_TO_APPROVE = "いま認める言葉はないよ"
    OWN_WORD = "自分の言葉は、ほかの人に決めてもらってね"
    NOTHING_TO_OBJECT_TO = "異議を言えるのは、最後の言葉が出てから1分までだよ"
    COMMON_WORD = "{word}は辞書にあるふつうの言葉だから、ありだよ"
    NO_CARDS_TO_DEAL = "配るカードが足りないよ。少し進んだら、また「参加」してね"
    TOO_SOON_FOR_HINT = "ヒントはあと{detail}秒待ってね"
    TWICE_RUNNING = "のんびり中だよ。ほかの人が出すか、あと{detail}分たったらどうぞ"
    WRONG_START = "{word}は出せないよ。いまの場は「{detail}」"
    NOT_A_WORD = "{word}は名詞に見えないので、おしゃべりだと思ったよ"
    AWAITS_APPROVAL = "{word}は、ほかの人の「認める」を待っているよ"
    NOBODY_TO_ASK = "{word}は辞書にないよ。ほかの言葉でどうぞ"


class Advice(Note):
    HINT = "ヒントは{word}。{detail}文字だよ"
    RESET_IS_WISE = "ことばこも思いつかないよ。「リセット」がよさそう"
