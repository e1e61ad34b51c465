"""A whole messy evening of each game: banter, typos, stickers, double taps, and someone wandering off."""


def test_an_evening_of_word_basket(group):
    group.expect("""
        あおい> 今ひまな人ー
        はると> ひま
        あおい> こないだのワーバスまたやろ
        あおい> ﾜｰﾊﾞｽ
        bot> やる人、集まれ
        はると> /参加
        bot> いま2人
        はると> /参加
        そら> [sticker]
        そら> 見てるだけにする
        みお> やるー！
        bot> いま3人
        はると> /開始
        bot> 早いもの勝ち
        あおい> /開始
    """)
    hands = {"あおい": "こ す わ ま行 6", "はると": "ら ね り か行 5", "みお": "ぬ へ る や ゆ"}
    group.rig_cards("き", {group[name].id: cards for name, cards in hands.items()})
    group.expect("""
        みお> 手札ひどすぎw
        あおい> 金庫！
        bot> 場：こ
        はると> きつね
        はると> あー遅かった
        はると> ごりｒ
        はると> ごりら
        bot> 場：ら
        みお> ライオン
        bot> みおさん、1枚引いたよ
        あおい> やると思ったwww
        そら> らっこ
        みお> /リセット
        bot> みおさんがリセット
        みお> /リセット
        みお> ごめんちょっとお風呂
    """)
    hands = {"あおい": "す わ ま行 6", "はると": "ね り か行 5", "みお": "ぬ へ る や ゆ よ れ"}
    group.rig_cards("か", {group[name].id: cards for name, cards in hands.items()})
    group.expect("""
        はると> いってらー
        あおい> からす
        bot> 場：す
        はると> すごい
        はると> すいか
        bot> はると：ね り 5
        あおい> かきごおり
        bot> 終わりは「り」
        はると> かきごおり
        bot> 場：り
        あおい> りゅうぐう
        bot> 合うカードが手札にない
        あおい> りぬぽわ
        bot> 辞書にないよ
        はると> なにそれ
        はると> それはだめでしょw
        あおい> リズム
        bot> 場：む
        (40 s later)
        はると> [sticker]
        あおい> 麦わら帽子
        bot> 合うカードが手札にない
        はると> むかしばなし
        bot> 合うカードが手札にない
        あおい> むかしばなし
        bot> あおい：わ
        (15 s later)
        はると> リーチは？
        bot> あおいさん、1枚引いたよ
        あおい> うわー
        はると> しおこしょう
        bot> 合うカードが手札にない
        はると> しんかんせん
        bot> はるとさん、1枚引いたよ
    """)
    hands = {"あおい": "わ あ", "はると": "ね 5 い", "みお": "ぬ へ る や ゆ よ れ"}
    group.rig_cards("し", {group[name].id: cards for name, cards in hands.items()})
    group.expect("""
        あおい> シャワーリーチ
        bot> あおい：わ リーチ
        (31 min later)
        みお> ただいま、まだやってる？
        みお> 状況
        bot> 場：あ
        あおい> あわ
        bot> 最後の1枚は4文字以上
        あおい> あまのがわ
        bot> 優勝：あおい
        はると> /リセット
        みお> おめでとー
        はると> 異議あり
        bot> ふつうの言葉
        はると> おやすみ
    """)
    assert group.line.calls_to("push") == []


def test_an_evening_of_bob_jiten(group):
    group["はると"].friendship = "non-friend"
    group.explain("ビール", players=("あおい", "はると", "みお", "そら"), cards_left=7)
    group.expect("""
        あおい> うわ、むずい
        はると> がんばれ
        みお> [sticker]
        あおい> 大人がのむ、しゅわしゅわの黄色いやつ
        そら> それって高い？
        みお> コーラ！
        bot> みおさん、ざんねん
        あおい> 惜しいね
        みお> あ、ビールだ
        bot> もう答えられない
        はると> びーるやろw
        bot> 出題：はると
        そら> ビール
        はると> LINE来てないよ
        はると> お題
        bot> 1対1のトークで
    """)
    group.set_topic("エレベーター")
    group.expect("""
        はると(1:1)> お題
        bot> お題：エレベーター
        はると(1:1)> 上下に動く箱
        bot> グループで送ってね
        はると> ボタン押すと上下に動く箱
        そら> ボタンって言った！
        bot> 「ボタン」はカタカナ語
        bot> 出題：そら
        あおい> /カタカナ
        bot> まだ説明が始まっていない
        はると> やっちまった
        そら> ごめん電話きた
        (2 min later)
        みお> そらー？
        みお> スキップ
        bot> 飛ばせるよ
        (1 min later)
        みお> スキップ
        bot> 出題：あおい
        (10 s later)
        あおい> /パス
        bot> 残り：2枚
        あおい> /パス
    """)
    group.set_topic("ジーンズ")
    group.expect("""
        あおい> 青くて丈夫な、はくやつ
        はると> ちょっとトイレ行ってくる
        みお> デニム？
        bot> ちがうよ
        あおい> 正解
        bot> 出題：みお
        bot> 最後のお題
    """)
    group.set_topic("スマートフォン")
    group.expect("""
        みお> みんなが今さわってる板
        あおい> すまほ！！
        bot> 【ビール】大人がのむ、しゅわしゅわの黄色いやつ
        bot> 優勝：あおい
        bot> あおい：3点
        そら> ただいま、終わった？
    """)
    assert len(group.line.calls_to("push")) == 6
