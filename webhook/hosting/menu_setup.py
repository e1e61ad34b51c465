"""Installing the 1:1 chat's rich menu, and saying how it stands. The games need no menu, so none is a `×`."""

from collections.abc import Iterable

from webhook.hosting.report import Result, caution, good
from webhook.line.admin import Channel, ChannelError
from webhook.line.rich_menu import is_ours, rich_menu
from webhook.settings import Settings

_SUBJECT = "リッチメニュー"
_COMMANDS = "make tunnel か kotobako setup"
_IN_PLACE = good(_SUBJECT, "1 対 1 のトークに入っています")
_HOSTS_OWN = good(_SUBJECT, "ほかのメニューが設定されているので、そのままにします")
_TURNED_OFF = good(_SUBJECT, "RICH_MENU=false なので、ことばこのメニューは出しません")


def install_menu(channel: Channel, settings: Settings) -> Result:
    """Or, with RICH_MENU=false, remove it. A run that is cut short anywhere is finished by the next."""
    try:
        return _install(channel) if settings.rich_menu else _remove(channel)
    except (ChannelError, OSError) as error:
        return _trouble("入れられませんでした" if settings.rich_menu else "外せませんでした", error)


def check_menu(channel: Channel, settings: Settings) -> Result:
    try:
        default, ours = channel.default_menu(), _our_menus(channel)
        current = rich_menu()[0]["name"]
    except (ChannelError, OSError) as error:
        return caution(_SUBJECT, f"調べられませんでした（{_reason(error)}）", "")
    if default and default not in ours:
        return _HOSTS_OWN
    if not settings.rich_menu:
        if default:
            return caution(_SUBJECT, "RICH_MENU=false ですが、まだ出ています", f"{_COMMANDS} で外れます。")
        return _TURNED_OFF
    if not default:
        advice = f"なくても遊べます。{_COMMANDS} で入ります。要らなければ RICH_MENU=false にしてください。"
        return caution(_SUBJECT, "まだ入っていません", advice)
    if ours[default] != current:
        return caution(_SUBJECT, "別の版のものが入っています", f"{_COMMANDS} で入れ替わります。")
    return _IN_PLACE


def _install(channel: Channel) -> Result:
    default, ours = channel.default_menu(), _our_menus(channel)
    if default and default not in ours:
        return _HOSTS_OWN
    menu, picture = rich_menu()
    if default and ours[default] == menu["name"]:
        kept, result = default, _IN_PLACE
    else:
        # LINE creates only 100 an hour, so one that an earlier run left is finished.
        unfinished = next((menu_id for menu_id, name in ours.items() if name == menu["name"]), None)
        kept = unfinished or channel.create_menu(menu)
        if not (unfinished and _shows_as_it_is(channel, kept)):
            channel.upload_menu_picture(kept, picture)
            channel.set_default_menu(kept)
        result = good(_SUBJECT, "1 対 1 のトークに入れました。1 分ほどしてトークを開き直すと出ます")
    try:
        _delete(channel, ours.keys() - {kept})
    except ChannelError as error:
        return _trouble("入っていますが、古いものを消せませんでした", error)
    return result


def _remove(channel: Channel) -> Result:
    default, ours = channel.default_menu(), _our_menus(channel)
    # LINE does not say what becomes of a default that is deleted.
    if default in ours:
        channel.clear_default_menu()
    _delete(channel, ours)
    return _TURNED_OFF


def _our_menus(channel: Channel) -> dict[str, str]:
    return {menu_id: name for menu_id, name in channel.menu_names().items() if is_ours(name)}


def _shows_as_it_is(channel: Channel, menu_id: str) -> bool:
    """Make it the default, unless it lacks its picture, which LINE would not take twice."""
    try:
        channel.set_default_menu(menu_id)
    except ChannelError as error:
        if error.status == 400:
            return False
        raise
    return True


def _delete(channel: Channel, menu_ids: Iterable[str]) -> None:
    for menu_id in menu_ids:
        channel.delete_menu(menu_id)


def _trouble(finding: str, error: Exception) -> Result:
    next_time = f"このまま遊べます。次の {_COMMANDS} でやり直します"
    return caution(_SUBJECT, f"{finding}（{_reason(error)}）。{next_time}", "")


def _reason(error: Exception) -> str:
    status = [str(error.status)] if isinstance(error, ChannelError) and error.status else []
    return " ".join([*status, *str(error).split()])
