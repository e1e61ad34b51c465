"""What the simulated players type, apart from words and topics."""

BASKET, JITEN = "ワーバス", "ボブジテン"
JOIN, START, STATUS = "参加", "開始", "/状況"
RESET, REACH = "/リセット", "リーチ"
TOPIC, PASS, CALL = "お題", "/パス", "/カタカナ"

CLUE = "有名、便利"
# Loanwords too abstract ever to be a topic.
FOUL_CLUE = "有名、イデオロギー"
WRONG_ANSWER = "アルゴリズム"
PREFECTURES = ("北海道", "沖縄県", "大阪府", "福岡県")

SMALL_TALK = ("うーん", "あれ？", "おもしろいね", "www")
