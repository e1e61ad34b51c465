"""What a button may do."""

from voluptuous import All

from webhook.playground.standin.schema import (
    Check,
    matching,
    one_of,
    record,
    satisfies,
    string,
    typed,
    visible_length,
)

HTTPS_URL = All(string(2000), matching(r"https://[!-~]+", "must be a percent-encoded https URL"))
_URI = All(
    string(1000),
    matching(r"(https?://|line://|tel:)[!-~]+", "must be a percent-encoded http, line or tel URI"),
)
_SAID = string(300, visible_length)

# For each kind of action, its required and its optional properties.
_Kinds = dict[str, tuple[dict[str, Check], dict[str, Check]]]

_ANYWHERE: _Kinds = {
    "message": ({"text": _SAID}, {}),
    "uri": ({"uri": _URI}, {"altUri": record({"desktop": _URI})}),
    "clipboard": ({"clipboardText": string(1000)}, {}),
    "postback": (
        {"data": string(300)},
        {
            "displayText": _SAID,
            "fillInText": _SAID,
            "inputOption": one_of("closeRichMenu", "openRichMenu", "openKeyboard", "openVoice"),
        },
    ),
    "datetimepicker": (
        {"data": string(300), "mode": one_of("date", "time", "datetime")},
        {"initial": string(), "max": string(), "min": string()},
    ),
}
_IN_QUICK_REPLIES: _Kinds = _ANYWHERE | {kind: ({}, {}) for kind in ("camera", "cameraRoll", "location")}
_FILLS_AN_OPEN_KEYBOARD = satisfies(
    lambda action: "fillInText" not in action or action.get("inputOption") == "openKeyboard",
    "fillInText needs inputOption openKeyboard",
)


def _action(kinds: _Kinds, label_limit: int, *, labelled: bool) -> Check:
    label = {"label": string(label_limit, visible_length)}
    shapes = {
        kind: record(required | label if labelled else required, optional | label)
        for kind, (required, optional) in kinds.items()
    }
    return All(typed(shapes), _FILLS_AN_OPEN_KEYBOARD)


QUICK_REPLY_ACTION = _action(_IN_QUICK_REPLIES, 20, labelled=True)
BUTTON_ACTION = _action(_ANYWHERE, 40, labelled=True)
AREA_ACTION = _action(_ANYWHERE, 40, labelled=False)
