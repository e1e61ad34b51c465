"""The stand-in's rich menus, met through the real SDK. The limits are those of LINE's reference."""

import struct
import zlib

import pytest
from linebot.v3.messaging import MessagingApiBlob, RichMenuRequest

from tests.webhook.test_standin import api, line, refusal  # noqa: F401

SIZE = {"width": 800, "height": 250}


def area(label="押す", **bounds):
    action = {"type": "message", "label": label, "text": "/お題"}
    return {"bounds": {"x": 0, "y": 0, **SIZE} | bounds, "action": action}


def layout(**changes):
    return {"size": SIZE, "selected": False, "name": "店", "chatBarText": "開く", "areas": [area()]} | changes


def png(width=800, height=250, padding=0):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"paDs", bytes(padding)) + pixels + chunk(b"IEND", b"")


class Menus:
    def __init__(self, sdk):
        self.sdk = sdk

    def create(self, **changes):
        return self.sdk.create_rich_menu(RichMenuRequest.from_dict(layout(**changes))).rich_menu_id

    def create_unchecked(self, body):
        """The SDK's model would refuse some of these itself."""
        return self.sdk.api_client.call_api(
            "/v2/bot/richmenu",
            "POST",
            header_params={"Content-Type": "application/json"},
            body=body,
            response_types_map={},
            auth_settings=["Bearer"],
        )

    def upload(self, menu_id, image, kind="image/png"):
        # The client's own host overrides the one that this call names.
        blob = MessagingApiBlob(self.sdk.api_client)
        blob.set_rich_menu_image(menu_id, image, _headers={"Content-Type": kind})


@pytest.fixture
def menus(api):  # noqa: F811
    return Menus(api)


def test_a_menu_needs_one_image_before_it_can_be_the_default(menus):
    sdk, menu_id = menus.sdk, menus.create()
    assert [(each.rich_menu_id, each.name) for each in sdk.get_rich_menu_list().richmenus] == [
        (menu_id, "店")
    ]
    assert refusal(sdk.set_default_rich_menu, menu_id)[0] == 400
    menus.upload(menu_id, png())
    assert "already" in refusal(menus.upload, menu_id, png())[1]
    sdk.set_default_rich_menu(menu_id)
    assert sdk.get_default_rich_menu_id().rich_menu_id == menu_id
    sdk.cancel_default_rich_menu()
    assert refusal(sdk.get_default_rich_menu_id) == (404, "no default richmenu")
    sdk.delete_rich_menu(menu_id)
    assert refusal(sdk.delete_rich_menu, menu_id)[0] == 404
    assert refusal(sdk.set_default_rich_menu, menu_id)[0] == 404
    assert refusal(menus.upload, menu_id, png())[0] == 404


def test_a_menu_from_the_manager_shows_only_as_a_403(menus, line):  # noqa: F811
    line.has_manager_menu = True
    assert refusal(menus.sdk.get_default_rich_menu_id)[0] == 403
    assert menus.sdk.get_rich_menu_list().richmenus == []


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ({}, {"size": SIZE | {"width": 799}, "areas": []}),
        ({}, {"size": SIZE | {"height": 249}, "areas": []}),
        ({"size": SIZE | {"width": 2500}}, {"size": SIZE | {"width": 2501}}),
        ({"size": SIZE | {"height": 551}}, {"size": SIZE | {"height": 552}}),
        ({"name": "あ" * 300}, {"name": "あ" * 301}),
        ({"chatBarText": "あ" * 14}, {"chatBarText": "あ" * 15}),
        ({"areas": [area()] * 20}, {"areas": [area()] * 21}),
        ({"areas": [area("あ" * 20)]}, {"areas": [area("あ" * 21)]}),
        ({}, {"areas": [area(x=1)]}),
        ({}, {"areas": [area(y=1)]}),
        ({}, {"selected": None}),
        ({}, {"chatbarText": "開く"}),
    ],
)
def test_the_limits_of_a_menu(menus, most, too_much):
    menus.create_unchecked(layout(**most))
    assert refusal(menus.create_unchecked, layout(**too_much))[0] == 400


@pytest.mark.parametrize(
    ("image", "kind", "status"),
    [
        pytest.param(png(), "application/octet-stream", 415, id="type"),
        pytest.param(png(height=251), "image/png", 400, id="size"),
        pytest.param(png(padding=1_000_000), "image/png", 400, id="heavy"),
        pytest.param(png()[:-1], "image/png", 400, id="cut short"),
        pytest.param(b"GIF89a", "image/png", 400, id="no PNG"),
    ],
)
def test_an_unfit_image(menus, image, kind, status):
    assert refusal(menus.upload, menus.create(), image, kind)[0] == status


def test_a_hundred_an_hour_are_created_and_a_hundred_deleted(menus, line):  # noqa: F811
    made = [menus.create() for _ in range(100)]
    assert refusal(menus.create)[0] == 429
    line.skip(60 * 60)
    last = menus.create()
    for menu_id in made:
        menus.sdk.delete_rich_menu(menu_id)
    assert refusal(menus.sdk.delete_rich_menu, last)[0] == 429
