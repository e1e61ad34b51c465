"""Answers that are not about a move: the menu, help, and why something cannot be done."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from core.bob_jiten.topic_edits import TopicsEdited
from core.game import GameNote, Notice
from core.japanese.kana import fold
from core.notebook import Notebook
from core.table.chat_commands import MAX_JUDGED_LENGTH, RulingAsked
from core.table.private import FromGroup, Secrets
from core.table.results import START, STOP, RecordShown
from core.table.state import Chat, TableNote
from webhook.chat import BotNote, Json
from webhook.views import flex, house, menu, own_topics, record, rulings, secret
from webhook.views.names import one_line, quoted
from webhook.views.scene import Scene, Screen

_HELP = """\
【ことばこの使い方】
「ことばこ」メニュー
「ワードバスケット」「ボブジテン」募集を始める
「参加」「開始」「抜ける」「終了」
「状況」いまの様子　「ルール」遊び方
「もう一回」同じ顔ぶれで続ける

「今日のボブ」1日1問のなぞなぞ
「/ボブに説明」「/ボブの出題」「/ロボ対戦」1人から
「/ふたりでボブジテン」2人で協力
「こどもで参加」その人だけやさしいルール
「/戦績」自分の記録
「/設定」のんびり、ハンデ、こども向けなど
「/お題追加」身内ネタをこっそり混ぜる
「/判定 言葉」審判に聞く
「/単語帳」みんなで認めた言葉
「/データ削除」記録をぜんぶ消す
遊んでいないときは、頭に「/」をつけてね。

非公式のファン作品です。辞書は EDRDG の JMdict・JMnedict（CC BY-SA）と UniDic を使っています。"""

_NOTICES: Mapping[Enum, str] = {
    TableNote.HELP: _HELP,
    TableNote.UNKNOWN_COMMAND: "ごめん、わからない言葉だよ。「/ヘルプ」を見てね",
    TableNote.NO_GAME: "いま進行中のゲームはないよ。「ことばこ」と送ると始められるよ",
    TableNote.NOT_STARTED: "まだ始まっていないよ。そろったら「開始」と送ってね",
    TableNote.REMATCH_FIRST: "この回は終わったよ。続けるなら「もう一回」、ほかの遊びは「ことばこ」",
    GameNote.NOT_SEATED: "まず「参加」と送ってね",
    GameNote.OTHER_GAME: "それはこの遊びでは使わないよ。使えるものは「ルール」で見てね",
    TableNote.ALREADY_SEATED: "もう参加しているよ",
    TableNote.FULL: "ごめんね、{max_players}人で満員だよ",
    TableNote.TOO_FEW: "「{title}」は{min_players}人から。いまの人数なら{detail}ができるよ",
    TableNote.RESUME_OR_START_OVER: "いま「{title}」の途中だよ。「続きから」？{detail}「最初から」？",
    TableNote.GAME_RUNNING: "いま「{title}」の途中。入るなら「参加」、終えるなら参加者が「終了」",
    TableNote.NEEDS_SECOND: "もう1人の「終了」を待っているよ。2分だれも動かなければ、1人でも終われるよ",
    TableNote.NO_SUCH_SETTING: "{word}という設定はないよ。「/設定」から選んでね",
    TableNote.ERASURE_CANCELLED: "消すのはやめたよ。記録はそのまま",
    TableNote.OVERTAKEN: "そのあとに変更があったので、新しいほうのままにしたよ",
    TableNote.CARRY_ON: "{detail}いまの様子は「状況」、遊び方は「ルール」で見てね",
    TableNote.TOPIC_IS_PRIVATE: "お題は内緒！説明する人は、1対1のトークで「お題」と送ってね",
    TableNote.JUDGE_WHAT: f"「/判定 珈琲」のように、調べたい言葉（{MAX_JUDGED_LENGTH}文字まで）をつけてね",
    TableNote.JUDGE_LATER: "遊んでいる間は、1対1のトークで聞いてね",
    TableNote.WORD_FORGOTTEN: "{word}を忘れたよ",
    TableNote.WORD_NOT_TAUGHT: "{word}は覚えていないよ。「/単語帳」で見てね",
    TableNote.WHICH_GROUP: "どのグループのお題？そこで「/お題追加」と送ってから、ここでもう一度送ってね",
    TableNote.RIDDLE_IS_OPEN: "今日のボブの答えには数えなかったよ。ものの名前をカタカナ語でどうぞ",
    TableNote.RECORD_STARTED: record.STARTED,
    TableNote.RECORD_STOPPED: "戦績を消したよ。もう記録しないね",
    TableNote.RECORD_WHAT: f"見るなら「/戦績」、つけるなら「/戦績 {START}」、消すなら「/戦績 {STOP}」",
    BotNote.GAME_LOST: "ごめんね、途中だったゲームの記録が消えてしまったよ。「ことばこ」から始め直してね",
    BotNote.NEWER_FORMAT: "ことばこは更新中みたい。少し待ってから、もう一度送ってね",
    BotNote.TOO_FAST: "メッセージが多すぎて追いつけないよ。少しゆっくり送ってね",
    TableNote.CLUE_IN_GROUP: "ここはみんなに見えないよ。説明はグループで送ってね。お題を見るなら「お題」",
}


def answer(notice: Notice, chat: Chat, scene: Scene[Any] | None, screen: Screen) -> str | Json:
    """A line, or a message of its own."""
    notebook = chat.notebook
    playing = screen.hosted[scene.table.kind] if scene else None
    match notice:
        case Secrets(held=held) if screen.is_private:
            return secret.told(held, screen.hosted)
        case RulingAsked():
            return flex.plain([rulings.ruling(notice.word, notice.notebook)])
        case RecordShown():
            return record.shown(notice, screen)
        case FromGroup(answer=TopicsEdited() as edited, group=Chat() as group):
            return own_topics.edited(edited, group)
    match notice.about:
        case TableNote.MENU | TableNote.NEEDS_GROUP | TableNote.GREETING:
            waiting = playing if scene and not scene.table.is_over else None
            return menu.menu(screen, waiting, greets=notice.about is TableNote.GREETING)
        case TableNote.RULES:
            games = [screen.hosted[notice.word]] if notice.word else menu.boxed_games(screen)
            in_force = (scene.notebook if scene else notebook).house
            return flex.plain(["\n\n".join(game.view.rules(in_force) for game in games)])
        case TableNote.STANDINGS | TableNote.RECORD_OFFERED:
            # Each is part of a card.
            return ""
        case TableNote.NEEDS_PRIVACY:
            return menu.in_private(screen.hosted[notice.word], screen)
        case TableNote.WORDS:
            return flex.plain(_taught_words(notebook))
        case TableNote.SETTINGS:
            return house.settings_card(notebook.house, screen)
        case TableNote.SETTINGS_CHANGED:
            return flex.plain(
                [house.changed(notebook.house, in_lobby=scene is not None and scene.game is None)]
            )
        case TableNote.CONFIRM_ERASURE:
            return house.confirm_erasure()
        case TableNote.OWN_TOPICS:
            return own_topics.invitation(chat, screen, typed_in_group=bool(notice.detail))
    beside = screen.hosted[chat.today.kind].view.notices if chat.today and chat.today.game else {}
    template = (
        _NOTICES.get(notice.about)
        or beside.get(notice.about)
        or (playing.view.explain(notice, scene) if playing and scene else "")
    )
    word = notice.word
    if notice.reading and fold(word) != notice.reading:
        word = f"{word}（{notice.reading}）"
    return template.format(
        word=quoted(word),
        detail=_detail(notice, scene) if scene else one_line(notice.detail),
        title=playing.title if playing else "",
        min_players=playing.rules.min_players if playing else "",
        max_players=playing.rules.max_players if playing else "",
    )


def _detail(notice: Notice, scene: Scene[Any]) -> str:
    games = scene.screen.hosted
    playing = games[scene.table.kind]
    match notice.about:
        case TableNote.CARRY_ON if scene.game:
            return playing.view.prompt(scene)
        case TableNote.TOO_FEW:
            seated = len(scene.table.seats)
            return "".join(f"「/{game.title}」" for game in games.values() if game.suits(seated, playing))
        case TableNote.RESUME_OR_START_OVER if notice.word != scene.table.kind:
            return f"やめて、「{games[notice.word].title}」を"
    return one_line(notice.detail)


def _taught_words(notebook: Notebook) -> list[str]:
    if not notebook.taught:
        return ["単語帳はまだ空だよ。ワードバスケットで「認める」された言葉を、ここに覚えていくよ"]
    words = "、".join(one_line(word, 20) for word in notebook.taught.values())
    return [f"【みんなで認めた言葉 {len(notebook.taught)}個】", words, "消すときは「/忘れる 言葉」と送ってね"]
