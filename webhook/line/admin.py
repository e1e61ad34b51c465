"""The calls that inspect and configure a channel. None of them sends a message."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

import msgspec
from linebot.v3.messaging import ApiException
from urllib3.exceptions import HTTPError

from webhook.clock import skew_of
from webhook.line.sdk import api_client
from webhook.settings import Settings

TIMEOUT_SECONDS = 10
# Why a webhook's test failed. The second is our word: for that, LINE refuses the call itself with a 400.
TIMED_OUT = "REQUEST_TIMEOUT"
UNRESOLVED = "UNRESOLVED"
# In place of an ID, which the API does not give for a menu made in Official Account Manager.
MANAGERS_MENU = "MANAGERS_MENU"

_Answer = TypeVar("_Answer")


class ChannelError(Exception):
    """LINE refused a call. With a `status` of 0, no usable answer came."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class BotInfo(msgspec.Struct, rename="camel"):
    display_name: str
    basic_id: str


class Webhook(msgspec.Struct):
    endpoint: str
    active: bool


class WebhookTest(msgspec.Struct, rename="camel"):
    success: bool = False
    status_code: int = 0
    reason: str = ""


class _Quota(msgspec.Struct):
    type: str
    value: int = 0


class _Consumption(msgspec.Struct, rename="camel"):
    total_usage: int


class _Menu(msgspec.Struct, rename="camel"):
    rich_menu_id: str
    name: str = ""


class _Menus(msgspec.Struct):
    richmenus: list[_Menu]


class _Detail(msgspec.Struct):
    message: str = ""
    property: str = ""


class _Refusal(msgspec.Struct):
    message: str = ""
    details: list[_Detail] = []


class Channel:
    def __init__(self, settings: Settings) -> None:
        self._client = api_client(settings)
        self._picture_client = api_client(settings, for_pictures=True)
        self.host_ahead_seconds: int | None = None
        """By LINE's last answer, if that gave the time."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
        self._picture_client.close()

    def bot_info(self) -> BotInfo:
        return self._call("GET", "info", BotInfo)

    def webhook(self) -> Webhook | None:
        try:
            webhook = self._call("GET", "channel/webhook/endpoint", Webhook)
        except ChannelError as error:
            if error.status == 404:
                return None
            raise
        return webhook if webhook.endpoint else None

    def set_webhook(self, url: str) -> None:
        self._call("PUT", "channel/webhook/endpoint", object, {"endpoint": url})

    def test_webhook(self, url: str) -> WebhookTest:
        """Have LINE post an empty webhook. The URL is named, as a new one takes a minute to apply."""
        try:
            return self._call("POST", "channel/webhook/test", WebhookTest, {"endpoint": url})
        except ChannelError as error:
            if error.status == 400:
                return WebhookTest(reason=UNRESOLVED)
            raise

    def validate(self, messages: Sequence[Mapping[str, Any]]) -> None:
        """Raise if LINE would refuse these, at most five, as a reply."""
        self._call("POST", "message/validate/reply", object, {"messages": list(messages)})

    def pushes_left(self) -> int | None:
        """This month; None if there is no limit."""
        quota = self._call("GET", "message/quota", _Quota)
        if quota.type != "limited":
            return None
        return max(0, quota.value - self._call("GET", "message/quota/consumption", _Consumption).total_usage)

    def default_menu(self) -> str | None:
        """The ID of the rich menu that everyone is shown."""
        try:
            return self._call("GET", "user/all/richmenu", _Menu).rich_menu_id
        except ChannelError as error:
            if error.status == 403:
                return MANAGERS_MENU
            if error.status == 404:
                return None
            raise

    def set_default_menu(self, menu_id: str) -> None:
        self._call("POST", f"user/all/richmenu/{menu_id}", object)

    def clear_default_menu(self) -> None:
        self._call("DELETE", "user/all/richmenu", object)

    def menu_names(self) -> dict[str, str]:
        """By ID, for every rich menu made through the API."""
        return {menu.rich_menu_id: menu.name for menu in self._call("GET", "richmenu/list", _Menus).richmenus}

    def create_menu(self, menu: Mapping[str, Any]) -> str:
        return self._call("POST", "richmenu", _Menu, menu).rich_menu_id

    def upload_menu_picture(self, menu_id: str, png: bytes) -> None:
        self._call("POST", f"richmenu/{menu_id}/content", object, png)

    def delete_menu(self, menu_id: str) -> None:
        self._call("DELETE", f"richmenu/{menu_id}", object)

    def _call(self, method: str, path: str, answer: type[_Answer], body: object = None) -> _Answer:
        # The SDK's models silently empty a message given as a dict, so the calls are made plainly.
        is_picture = isinstance(body, bytes)
        client = self._picture_client if is_picture else self._client
        content_type = "image/png" if is_picture else "application/json"
        asked_at = time.time()
        try:
            response = client.call_api(
                f"/v2/bot/{path}",
                method,
                header_params={"Content-Type": content_type} if body else {},
                body=body,
                response_types_map={},
                auth_settings=["Bearer"],
                _request_timeout=TIMEOUT_SECONDS,
            )
            headers = {name.lower(): value for name, value in response.headers.items()}
            self.host_ahead_seconds = skew_of(headers.get("date"), asked_at)
            return msgspec.json.decode(response.raw_data or "{}", type=answer)
        except ApiException as error:
            raise ChannelError(error.status, _reason(error.body) or str(error.reason)) from None
        except (HTTPError, msgspec.DecodeError, UnicodeError) as error:
            raise ChannelError(0, type(error).__name__) from None


def _reason(body: str | None) -> str:
    try:
        refusal = msgspec.json.decode(body or "{}", type=_Refusal)
    except msgspec.DecodeError:
        return ""
    return "; ".join([refusal.message, *(f"{each.property}: {each.message}" for each in refusal.details)])
