"""The 1:1 chat's menu, as `setup` installs it and `doctor` reports it."""

import pytest

from tests.support.line import Fault
from tests.webhook.test_standin_rich_menus import layout, png
from webhook.line import rich_menu, sdk
from webhook.playground.standin.server import Server
from webhook.playground.standin.world import RichMenu
from webhook.settings import Settings

SERVER = "https://bot.example"
CHANGES = ("create_menu", "upload_menu_image", "set_default_menu", "clear_default_menu", "delete_menu")
OLDER = "kotobako:0123456789ab"


def about_the_menu(result):
    """Its one line. Whatever that says, the command has succeeded."""
    assert result.exit_code == 0, result.output
    (said,) = [text for text in result.output.splitlines() if "リッチメニュー" in text]
    return said


@pytest.fixture
def set_up(kotobako):
    return lambda **settings: about_the_menu(kotobako("setup", SERVER, **settings))


@pytest.fixture
def doctor(kotobako, line):
    def run(**settings):
        line.webhook_url = f"{SERVER}/callback"
        before = changes(line)
        said = about_the_menu(kotobako("doctor", **settings))
        assert changes(line) == before
        return said

    return run


def changes(line):
    return [call.endpoint for call in line.calls if call.endpoint in CHANGES]


def plant(line, name):
    menu = RichMenu("richmenu-planted", layout(name=name), png())
    line.rich_menus[menu.id] = menu
    return menu


def assert_only_ours_is_there(line):
    assert [*line.rich_menus.values()] == [line.default_menu]
    assert (line.default_menu.layout, line.default_menu.image) == rich_menu.rich_menu()


def test_it_is_installed_once(set_up, doctor, line):
    assert doctor() == "△ リッチメニュー：まだ入っていません"
    assert "入れました" in set_up()
    assert set_up() == doctor() == "○ リッチメニュー：1 対 1 のトークに入っています"
    assert changes(line) == ["create_menu", "upload_menu_image", "set_default_menu"]
    assert_only_ours_is_there(line)


def test_a_new_picture_replaces_the_old_menu(set_up, doctor, line, monkeypatch, tmp_path):
    set_up()
    monkeypatch.setattr(rich_menu, "PICTURE", tmp_path / "new.png")
    rich_menu.PICTURE.write_bytes(png(rich_menu.WIDTH, rich_menu.HEIGHT))
    assert doctor().startswith("△ リッチメニュー：別の版")
    set_up()
    assert changes(line)[-2:] == ["set_default_menu", "delete_menu"]
    assert_only_ours_is_there(line)


def test_new_areas_replace_the_old_menu(set_up, line, monkeypatch):
    set_up()
    monkeypatch.setattr(rich_menu, "AREAS", rich_menu.AREAS[:2])
    set_up()
    assert_only_ours_is_there(line)


@pytest.mark.parametrize("wanted", [True, False])
@pytest.mark.parametrize("made_in", ["manager", "api"])
def test_a_hosts_own_default_stays(set_up, doctor, line, made_in, wanted):
    if made_in == "manager":
        line.has_manager_menu = True
    else:
        line.default_menu = plant(line, "kotobako")
    assert set_up(rich_menu=wanted).startswith("○")
    assert "ほかのメニュー" in doctor(rich_menu=wanted)
    assert changes(line) == []


def test_a_hosts_spare_menu_is_neither_in_the_way_nor_deleted(set_up, line):
    spare = plant(line, "kotobako:夏")
    set_up()
    assert line.default_menu not in (None, spare)
    set_up(rich_menu=False)
    assert [*line.rich_menus.values()] == [spare]


def test_turning_it_off_removes_it_for_good(set_up, doctor, line):
    set_up()
    assert "まだ出ています" in doctor(rich_menu=False)
    assert set_up(rich_menu=False) == set_up(rich_menu=False) == doctor(rich_menu=False)
    assert changes(line)[3:] == ["clear_default_menu", "delete_menu"]
    assert (line.rich_menus, line.default_menu) == ({}, None)


@pytest.mark.parametrize("fault", [Fault.server_error(), Fault.drop(after_effect=True)], ids=["500", "lost"])
@pytest.mark.parametrize(
    "endpoint",
    ["get_default_menu", "list_menus", "create_menu", "upload_menu_image", "set_default_menu", "delete_menu"],
)
def test_an_install_that_is_cut_short_is_finished_by_the_next(set_up, line, endpoint, fault):
    line.default_menu = plant(line, OLDER)
    line.fault = lambda call: fault if call.endpoint == endpoint else None
    said = set_up()
    assert said.startswith("△") and "このまま遊べます" in said
    assert line.default_menu.image
    line.fault = None
    assert set_up().startswith("○")
    assert_only_ours_is_there(line)
    assert len(line.menu_changes["create"]) == 1


def test_doctor_says_when_it_cannot_tell(doctor, line):
    line.fault = lambda call: Fault.server_error() if call.endpoint == "list_menus" else None
    assert doctor() == "△ リッチメニュー：調べられませんでした（500 Internal server error）"


def test_an_install_without_the_picture_is_no_failure(set_up, line, monkeypatch, tmp_path):
    monkeypatch.setattr(rich_menu, "PICTURE", tmp_path / "absent.png")
    assert "入れられませんでした" in set_up()
    assert changes(line) == []


def test_only_lines_own_address_has_another_for_pictures():
    def host(**settings):
        with sdk.api_client(Settings(**settings), for_pictures=True) as client:
            return client.configuration.host

    assert host() == "https://api-data.line.me"
    assert host(line_api_url="http://127.0.0.1:1") == "http://127.0.0.1:1"


def test_only_the_picture_goes_to_that_address(set_up, line, monkeypatch):
    paths = []
    second = Server(lambda request: paths.append(request.path) or line._respond(request), None)
    monkeypatch.setattr(sdk, "PICTURE_URLS", {line.url: f"http://127.0.0.1:{second.server_address[1]}"})
    try:
        set_up()
    finally:
        second.stop()
    assert paths == [f"/v2/bot/richmenu/{line.default_menu.id}/content"]
