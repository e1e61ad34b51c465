"""The group on the page: turns what its players do into webhooks."""

import re
import threading
from datetime import datetime, timedelta, timezone
from typing import assert_never

from webhook.playground import actions
from webhook.playground.feed import Feed
from webhook.playground.labels import Labels
from webhook.playground.standin import Chat, Json, Person, StandIn
from webhook.playground.standin.events import Mentionee

FIRST_PLAYERS = ("あおい", "はると", "みお")
WELCOME = "上の名前を押して交代しながら、全員を操作します。\nまず「ワードバスケット」か「ボブジテン」と送信！"
MAX_PLAYERS = 12
MAX_NAME_LENGTH = 20
MAX_TEXT_LENGTH = 5000
MAX_MENTIONS = 20
TIME_UNITS = ((24 * 60 * 60, "日"), (60, "分"), (1, "秒"))
JAPAN = timezone(timedelta(hours=9))


class RefusedError(Exception):
    """The action is impossible; the message tells the person at the page why."""


class Sandbox:
    def __init__(self, line: StandIn, callback_url: str, labels: Labels) -> None:
        self._labels = labels
        self._line = line
        self._callback_url = callback_url
        self._lock = threading.Lock()
        self._feed = Feed()
        self._players: dict[str, Person] = {}
        self._group = line.group(self._new_player(name) for name in FIRST_PLAYERS)
        self._group.has_bot = False
        self._feed.watch(self._group)
        self._feed.notice(self._group, WELCOME)

    def state(self, cursor: int) -> Json:
        """The people and counters as they are now, and what has been shown since `cursor`."""
        line = self._line
        with self._lock:
            labels = self._labels.of(self._players.values())
            return self._feed.since(cursor) | {
                "group": {"id": self._group.id, "name": self._group.name},
                "bot": line.bot_name,
                "now": line.now(),
                "menu": menu.layout if (menu := line.default_menu) else None,
                "pushes": {"used": line.pushes_used, "quota": line.quota},
                "players": [
                    {
                        "id": person.id,
                        "name": person.name,
                        "label": labels[person.id],
                        "friend": person.friendship == "friend",
                        "member": person in self._group.members,
                    }
                    for person in self._players.values()
                ],
            }

    def menu_image(self) -> bytes | None:
        return menu.image if (menu := self._line.default_menu) else None

    def perform(self, action: actions.Action) -> None:
        """Do it, and wait for the bot to take the webhook. Raises ConnectionError if it does not."""
        with self._lock:
            event = self._event_for(action)
        if event is not None and (status := self._line.deliver(event, self._callback_url)) != 200:
            raise ConnectionError(f"HTTP {status}")
        self._labels.refresh(self._group)

    def _event_for(self, action: actions.Action) -> Json | None:
        match action:
            case actions.Open():
                return self._invite_bot()
            case actions.Add(name):
                return self._add(name.strip())
            case actions.Say(player, place, text, quote):
                return self._say(*self._seat(player, place), text, quote)
            case actions.Sticker(player, place):
                return self._line.sticker(*self._seat(player, place))
            case actions.Unsend(player, place, message):
                return self._unsend(*self._seat(player, place), message)
            case actions.Membership(player, member):
                return self._set_membership(self._player(player), member)
            case actions.Friendship(player, friend):
                return self._set_friendship(self._player(player), friend)
            case actions.Skip(seconds):
                self._line.skip(seconds)
                span = next(f"{seconds // size}{unit}" for size, unit in TIME_UNITS if seconds % size == 0)
                self._feed.notice(self._group, f"{span}たちました")
                return None
            case actions.Morning():
                self._skip_to_morning()
                return None
        assert_never(action)

    def _skip_to_morning(self) -> None:
        now = datetime.fromtimestamp(self._line.now() / 1000, JAPAN)
        morning = now.replace(hour=7, minute=5, second=0, microsecond=0) + timedelta(days=now.hour >= 7)
        self._line.skip((morning - now).total_seconds())
        self._feed.notice(self._group, f"{morning.month}月{morning.day}日の朝になりました")

    def _invite_bot(self) -> Json | None:
        if self._group.has_bot:
            return None
        self._feed.notice(self._group, f"{self._line.bot_name}がグループに参加しました")
        return self._line.join(self._group)

    def _add(self, name: str) -> Json | None:
        if not 1 <= len(name) <= MAX_NAME_LENGTH:
            raise RefusedError(f"名前は1〜{MAX_NAME_LENGTH}文字にしてください。")
        if len(self._players) >= MAX_PLAYERS:
            raise RefusedError(f"追加できるのは{MAX_PLAYERS}人までです。")
        return self._set_membership(self._new_player(name), member=True)

    def _say(self, chat: Chat, person: Person, text: str, quote: str | None) -> Json:
        if not text.strip() or len(text) > MAX_TEXT_LENGTH:
            raise RefusedError(f"メッセージは1〜{MAX_TEXT_LENGTH}文字にしてください。")
        if quote is not None and chat.find(quote) is None:
            raise RefusedError("リプライ先のメッセージが見つかりません。")
        return self._line.text(chat, person, text, mentions=self._mentions(chat, text), quote=quote)

    def _mentions(self, chat: Chat, text: str) -> list[Mentionee]:
        """Typing `@name` stands in for picking the name from LINE's list."""
        if chat is not self._group:
            return []
        named: dict[str, Mentionee] = {person.name: person for person in chat.members}
        named |= {self._line.bot_name: "bot", "All": "all"}
        longest_first = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
        return [named[name] for name in re.findall(f"@({longest_first})", text)[:MAX_MENTIONS]]

    def _unsend(self, chat: Chat, person: Person, message_id: str) -> Json:
        shown = chat.find(message_id)
        if shown is None or shown.sender is not person or shown.unsent:
            raise RefusedError("取り消せるのは、自分が送ったメッセージだけです。")
        self._feed.notice(chat, f"{person.name}がメッセージの送信を取り消しました", unsent=shown.id)
        return self._line.unsend(chat, shown)

    def _set_membership(self, person: Person, member: bool) -> Json | None:
        if member == (person in self._group.members):
            return None
        if member:
            self._feed.notice(self._group, f"{person.name}がグループに参加しました")
            return self._line.member_joined(self._group, person)
        self._feed.notice(self._group, f"{person.name}がグループを退会しました")
        return self._line.member_left(self._group, person)

    def _set_friendship(self, person: Person, friend: bool) -> Json | None:
        if friend == (person.friendship == "friend"):
            return None
        if friend:
            self._feed.notice(person.chat, f"{self._line.bot_name}を友だちに追加しました")
            return self._line.follow(person)
        event = self._line.unfollow(person)
        # From here on as if they had never met the bot: they may write to it, and until then pushes vanish.
        person.friendship, person.wrote_at = "non-friend", None
        self._feed.notice(
            person.chat,
            "友だちをやめました。ボットにはブロックとして伝わります。ここで話しかけるまで、プッシュは届きません",
        )
        return event

    def _new_player(self, name: str) -> Person:
        person = self._line.person(name)
        self._players[person.id] = person
        self._feed.watch(person.chat)
        return person

    def _player(self, player_id: str) -> Person:
        if player_id not in self._players:
            raise RefusedError("その人は見つかりません。ページを読み込み直してください。")
        return self._players[player_id]

    def _seat(self, player_id: str, place: actions.Place) -> tuple[Chat, Person]:
        person = self._player(player_id)
        chat = self._group if place == "group" else person.chat
        if person not in chat.members:
            raise RefusedError(f"{person.name}はグループを退会しています。")
        return chat, person
