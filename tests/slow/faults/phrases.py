"""Who the simulated players are, and what they type apart from words and topics."""

import re

NAMES = ("あおい", "はると", "みお", "そら")
ONLOOKER = "けんぶつ"
COMPUTER, BOB = "ロボ", "ボブ"
# A pattern for what stands in when a name cannot be looked up.
NO_NAME = r"名無し(?:\(\d+\))?"

BASKET, JITEN = "ワーバス", "ボブジテン"
DUO, VERSUS, QUIZ, LESSON = "/ふたりでボブジテン", "/ロボ対戦", "/ボブの出題", "/ボブに説明"
GAMES = {
    BASKET: "Word Basket",
    JITEN: "Bob Jiten",
    DUO: "Bob Jiten for two",
    VERSUS: "against the computer",
    QUIZ: "Bob explains",
    LESSON: "Bob guesses",
}
LIVE, LIVE_ROBOT, LIVE_GAME = "/ライブ", "/ロボとライブ つよい", "live"
HAND, REMATCH = "手札", "/もう一回"
TODAY, RECORD, START_RECORD, STOP_RECORD = "今日のボブ", "/戦績", "/戦績 はじめる", "/戦績 やめる"
RANKING, MORNINGS, STOP_MORNINGS = "/順位", "/毎日ボブ", "/毎日ボブ やめる"
ADD_TOPIC, OWN_TOPICS = "/お題追加", ("ヤマダカー", "ヤマダビーム")
ERASE, CONFIRM_ERASURE = "/データ削除", "/データ削除 はい"
NUDGE = "あれ？"
# How the bot begins an answer that it gives again.
AGAIN = "返事が届かなかった"

JOIN, START, STATUS, LEAVE, END = "参加", "開始", "/状況", "抜ける", "/終了"
# These stand in the record for events that are no message.
LEAVES_THE_GROUP, BLOCKS, REMOVES_THE_BOT = "(leaves the group)", "(blocks the bot)", "(removes the bot)"
# And these for taps, whose text names what the button is about.
AGREES, TAPS_AN_OLD_BUTTON = "(taps 今のなし)", "(taps an old button)"
APPROVE, OBJECT, TAKE_BACK = "/認める", "/異議", "今のなし"
SURELY_JOIN, SURELY_START, SURELY_LEAVE, SURELY_TAKE_BACK = (
    f"/{each}" for each in (JOIN, START, LEAVE, TAKE_BACK)
)
RESET, REACH = "/リセット", "リーチ"
TOPIC, PASS, CALL, HINT = "お題", "/パス", "/カタカナ", "/ヒント"

SETTING, ON, OFF = "/設定", "あり", "なし"
RELAXED, HANDICAP, CHILDREN = "のんびり", "ハンデ", "こども"
SHORT, ROTATION, WHISTLE = "短め", "順番", "自動反則"
STORED_RULES = {
    "relaxed": RELAXED,
    "handicap": HANDICAP,
    "children": CHILDREN,
    "short": SHORT,
    "rotation": ROTATION,
    "whistle": WHISTLE,
}
HOUSE_RULES = {
    BASKET: (RELAXED, HANDICAP, CHILDREN),
    JITEN: (RELAXED, SHORT, ROTATION, WHISTLE),
    DUO: (RELAXED,),
}

# A word with this in it is in no dictionary.
MADE_UP = "ぬぽ"
CLUE, DOUBTFUL_CLUE = "有名、便利", "有名、天ぷら"
# Loanwords too abstract ever to be a topic.
FOUL_CLUE = "有名、イデオロギー"
WRONG_ANSWERS = ("パラダイム", "ヒエラルキー", "アイデンティティ")
WRONG_ANSWER = WRONG_ANSWERS[0]
PREFECTURES = ("北海道", "沖縄県", "大阪府", "福岡県")

SMALL_TALK = ("うーん", NUDGE, "おもしろいね", "www")
# What is said in a group, and leaves its table alone.
NO_MOVES = (*SMALL_TALK, TODAY, RANKING, MORNINGS, STOP_MORNINGS)


def is_no_name(name):
    return re.fullmatch(NO_NAME, name) is not None
