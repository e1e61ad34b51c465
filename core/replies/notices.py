"""Answers that are not about a move: the menu, help, and why something cannot be done."""

from collections import defaultdict
from typing import Any, TypeVar

from msgspec.structs import replace

from core.cards.messages import Message, Plain
from core.cards.names import is_nameless, one_line, quoted, told_apart
from core.cards.view import Riddlers, Screen
from core.chat.card_answers import typed_by_the_card
from core.chat.commands import RulingAsked, WordsShown
from core.chat.errands import AboutPeople, HandLink, RankingShown, RecordShown, Standings
from core.chat.private import Secrets, TopicsEdited
from core.chat.state import Chat
from core.game import Games, Rules
from core.japanese.kana import fold
from core.moves import day_of
from core.news import Note, Notice
from core.replies import hands, menu, own_topics, ranking, record, requests, settings
from core.replies.secrets import secrets_told
from core.replies.table import Seen, in_character, public
from core.table.news import Page, TableNote
from core.table.state import Table
from core.table.taking_back import target

A = TypeVar("A", bound=AboutPeople)

_HELP = """\
【ことばこの使い方】
「ことばこ」メニュー
「ワードバスケット」「ボブジテン」募集を始める
「参加」「開始」「抜ける」「終了」
「今のなし」最後の1手を戻す
「状況」いまの様子　「ルール」遊び方
「もう一回」同じ顔ぶれで続ける
「あと3問」ボブジテンを短くする

「今日のボブ」1日1問のなぞなぞ
「/毎日ボブ」それを毎朝グループに出す
「ボブに説明」「ボブの出題」「ロボ対戦」1人から
「ふたりでボブジテン」2人で協力
「/ライブ」手札をかくして、自分のページで競う
「こどもで参加」その人だけやさしいルール
「/順位」みんなの勝ち数　「/戦績」自分の記録
「/設定」のんびり、ハンデ、こども向けなど
「/お題追加」身内ネタをこっそり混ぜる
「/判定 言葉」審判に聞く
「/単語帳」みんなで認めた言葉
「/データ削除」記録をぜんぶ消す
遊んでいないときは、頭に「/」をつけてね。

非公式のファン作品です。辞書は EDRDG の JMdict・JMnedict（CC BY-SA）と UniDic を使っています。"""


def answer(notice: Notice, chat: Chat, at: Seen | None, games: Games, screen: Screen) -> str | list[Message]:
    """A line, or messages of its own."""
    match notice:
        case Notice(about=Note() as note):
            return _filled(note.value, notice, at, games)
        case Notice(about=Page() as page):
            return _page(page, notice, chat, at, games, screen)
        case Secrets() if screen.is_private:
            return [secrets_told(notice.held, games)]
        case HandLink() if screen.is_private:
            return [hands.link_card(notice, games)]
        case RulingAsked():
            rulings = (
                line for game in _leading(games) for line in game.view.ruling(notice.word, notice.notebook)
            )
            return [Plain([f"{quoted(notice.word)}の判定", *rulings])]
        case WordsShown():
            return [Plain(_taught_words(notice))]
        case RecordShown():
            return [record.record_card(_named(notice, chat.table), games, is_private=screen.is_private)]
        case RankingShown():
            return [
                ranking.ranking_card(
                    _named(notice, chat.table), chat.wins_today, is_private=screen.is_private
                )
            ]
        case TopicsEdited():
            return [own_topics.edited(notice.edits, notice.group)]
        case Standings() if at:
            return in_character(_standings(_named(notice), at, games), at)
    return []


def _named(notice: A, table: Table | None = None) -> A:
    """Beside a table's results, its namesakes keep their numbers."""
    at_table = table.names if table else {}
    people = sorted(notice.names, key=lambda who: who not in at_table)
    names = dict(
        zip(people, told_apart(at_table.get(who) or notice.names[who] for who in people), strict=True)
    )
    return replace(notice, names={who: names[who] for who in notice.names})


def _standings(shown: Standings, at: Seen, games: Games) -> list[Message]:
    scene, day = replace(at.scene, names=shown.names), day_of(shown.at)
    # LINE gives no name for a regular who has left the group.
    here = [who for who, name in shown.names.items() if who in scene.seats or not is_nameless(name)]
    runs = {
        who: each.run_on(day) for who, each in shown.records.items() if each.last_day < day and who in here
    }
    riddlers = Riddlers(
        {who: public(go, games) if (go := shown.own_tables.get(who)) else None for who in here},
        typed_by_the_card(scene.this_game, shown.code),
        {who: feat for who, feat in shown.yesterday.items() if who in here},
        {who: runs[who] for who in sorted(runs, key=lambda who: -runs[who]) if runs[who]},
        shown.is_unasked,
        shown.is_last,
        shown.offers_mornings,
    )
    return at.rules.view.standings(scene, riddlers)


def _page(
    page: Page, notice: Notice, chat: Chat, at: Seen | None, games: Games, screen: Screen
) -> str | list[Message]:
    in_lobby = at is not None and at.table.game is None
    house = (chat.notebook_in_play if in_lobby else chat.notebook).house
    match page:
        case Page.HELP:
            return _HELP
        case Page.RECORD_STARTED:
            return record.STARTED
        case Page.REMINDER:
            return games[notice.detail].view.reminder
        case Page.MENU | Page.GREETING:
            waiting = at.rules if at and not at.table.is_over else None
            return [menu.menu(games, screen, waiting, greets=page is Page.GREETING)]
        case Page.RULES:
            asked = [games[notice.detail]] if notice.detail else _leading(games)
            return [
                Plain(["\n\n".join(game.view.how_to_play(chat.notebook_in_play.house) for game in asked)])
            ]
        case Page.NEEDS_PRIVACY:
            return [menu.in_private(games[notice.detail].title, screen)]
        case Page.HAND_IS_PRIVATE:
            return [hands.where_to_ask(screen)]
        case Page.NO_HAND:
            return [hands.none_held(games)]
        case Page.NO_ADDRESS:
            return [hands.no_address(games[notice.detail], games)]
        case Page.LAPSED if notice.detail not in games:
            return []
        case Page.LAPSED:
            game = games[notice.detail]
            why = "0時で" if game.is_daily else "間があいたので"
            more = game.view.after_a_lapse(day_of(chat.clock))
            return f"途中だった「{game.title}」は、{why}おしまいになったよ{more}"
        case Page.SETTINGS:
            return [settings.settings_pages(house, games.categories)]
        case Page.SETTINGS_CHANGED:
            return [settings.changed(house, in_lobby=in_lobby)]
        case Page.CONFIRM_ERASURE:
            return [settings.confirm_erasure()]
        case Page.OWN_TOPICS:
            return [own_topics.invitation(chat, screen, typed_in_group=bool(notice.detail))]


def _leading(games: Games) -> list[Rules[Any]]:
    return [game for game in games.values() if game.leads_menu and not game.is_daily]


def _filled(template: str, notice: Notice, at: Seen | None, games: Games) -> str:
    word = notice.word
    if notice.reading and fold(word) != notice.reading:
        word = f"{word}（{notice.reading}）"
    fields: dict[str, object] = {
        "word": quoted(word),
        "detail": one_line(notice.detail),
        "length": len(notice.reading),
    }
    if at:
        table, rules, scene = at
        fields |= {"title": rules.title, "min_players": rules.min_players, "max_players": rules.max_players}
        match notice.about:
            case TableNote.CARRY_ON if table.game:
                fields["detail"] = rules.view.prompt(scene)
            case TableNote.TOO_FEW:
                fields["detail"] = "".join(
                    f"「{way.title}」" for way in games.instead_of(rules, len(table.seats))
                )
            case TableNote.NOT_THE_LAST if change := target(table, notice.detail):
                fields["detail"] = requests.named(change.deed, scene)
    return template.format_map(defaultdict(str, fields))


def _taught_words(shown: WordsShown) -> list[str]:
    notebook, whose = shown.notebook, "いま遊んでいるグループの" if shown.is_a_groups else ""
    if not notebook.taught:
        return [f"{whose}単語帳はまだ空だよ。ワードバスケットで「認める」された言葉を、ここに覚えていくよ"]
    words = "、".join(one_line(word, 20) for word in notebook.taught.values())
    return [
        f"【{whose}みんなで認めた言葉 {len(notebook.taught)}個】",
        words,
        "消すときは「/忘れる 言葉」と送ってね",
    ]
