"""The playground has no login, so it answers only its own page, on this machine."""

import re

from flask import Response, abort, request

MAX_BODY_BYTES = 64_000

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def admit() -> None:
    host = request.headers.get("Host", "")
    # A site that points its own name at 127.0.0.1 is same-origin with itself; only Host shows it.
    if not _LOOPBACK_HOST.fullmatch(host):
        abort(403, "このページは、ことばこを動かしているパソコンの localhost からだけ開けます。")
    own_origin = f"http://{host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if site not in ("same-origin", "none") or request.headers.get("Origin", own_origin) != own_origin:
        abort(403, "ほかのサイトからは開けません。アドレスバーに直接入力してください。")
    # Browsers send JSON to another origin only after a preflight, which is never granted.
    if request.method == "POST" and request.mimetype != "application/json":
        abort(415, "JSON で送ってください。")
    request.max_content_length = MAX_BODY_BYTES


def seal(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
