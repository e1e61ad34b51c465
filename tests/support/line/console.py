"""The endpoints that only `doctor`, `setup` and `tunnel` call: what a host sees in LINE's console."""

import re
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from werkzeug.routing import Rule

from webhook.playground.standin import api, message_problems
from webhook.playground.standin.flex import Strict, Words
from webhook.playground.standin.platform import is_loopback

WEBHOOK_TIMEOUT = 2.0


class _Validation(Strict):
    messages: Any


class _Webhook(Strict):
    endpoint: Words = ""


def validate_reply(line, request):
    api.refuse(*message_problems(api.read(request, _Validation).messages))
    return {}


def quota(line, request):
    return {"type": "none"} if line.quota is None else {"type": "limited", "value": line.quota}


def consumption(line, request):
    return {"totalUsage": line.pushes_used}


def get_webhook(line, request):
    if line.webhook_url is None:
        raise api.not_found()
    return {"endpoint": line.webhook_url, "active": line.webhook_active}


def set_webhook(line, request):
    line.webhook_url = _checked(api.read(request, _Webhook).endpoint)
    return {}


def test_webhook(line, request):
    named = api.read(request, _Webhook).endpoint
    if (url := _checked(named) if named else line.webhook_url) is None:
        raise api.not_found()
    if not _resolves(line, url):
        raise api.ApiError(400, "Invalid webhook endpoint URL")
    now = datetime.fromtimestamp(line.now() / 1000, UTC)
    return {"timestamp": now.isoformat(timespec="milliseconds"), **_verify(line, url)}


def _checked(url):
    # LINE takes only https. A bot on this machine has no certificate, so loopback is let through.
    if len(url) > 500 or not (re.fullmatch(r"https://[!-~]+", url) or is_loopback(url)):
        api.refuse("endpoint: must be an https URL of at most 500 characters")
    return url


def _resolves(line, url):
    """No name is really looked up: all resolve but `unresolved_hosts` and the reserved .invalid."""
    try:
        host = (urlsplit(url).hostname or "").removesuffix(".")
    except ValueError:
        return False
    return bool(host) and host not in line.unresolved_hosts and not host.endswith(".invalid")


def _verify(line, url):
    """What the console's Verify button reports. A URL off this machine is never contacted."""
    if not is_loopback(url):
        return line.remote_webhook_test
    try:
        status = line.deliver([], url, timeout=WEBHOOK_TIMEOUT)
    except TimeoutError:
        return report(0, "REQUEST_TIMEOUT", "Request timeout")
    except OSError:
        return report(0, "COULD_NOT_CONNECT", "Connection failed")
    return report(status, "OK" if 200 <= status < 300 else "ERROR_STATUS_CODE")


def report(status, reason, detail=None):
    return {
        "success": reason == "OK",
        "statusCode": status,
        "reason": reason,
        "detail": detail or str(status),
    }


RULES = [
    Rule("/message/validate/reply", methods=["POST"], endpoint=validate_reply),
    Rule("/message/quota", methods=["GET"], endpoint=quota),
    Rule("/message/quota/consumption", methods=["GET"], endpoint=consumption),
    Rule("/channel/webhook/endpoint", methods=["GET"], endpoint=get_webhook),
    Rule("/channel/webhook/endpoint", methods=["PUT"], endpoint=set_webhook),
    Rule("/channel/webhook/test", methods=["POST"], endpoint=test_webhook),
]
