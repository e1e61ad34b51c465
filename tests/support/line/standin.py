import threading

from werkzeug.routing import Map, Submount

from tests.support.line import console
from tests.support.line.calls import Call, Fault
from tests.support.server import WAIT_SECONDS
from webhook.playground import standin
from webhook.playground.standin import api, rich_menus


class StandIn(standin.StandIn):
    """`calls` records every request. `fault` is asked about each one, on that request's thread:

        line.fault = lambda call: Fault.quota_spent() if call.endpoint == "push" else None

    Testing a webhook off this machine reports `remote_webhook_test`, unless its name is among
    `unresolved_hosts`.
    """

    routes = Map([Submount("/v2/bot", [*api.RULES, *rich_menus.RULES, *console.RULES])], merge_slashes=False)

    def __init__(self, **options):
        self.calls = []
        self.fault = None
        self.webhook_url = None
        self.webhook_active = True
        self.remote_webhook_test = console.report(200, "OK")
        self.unresolved_hosts = set()
        self._closed = threading.Event()
        super().__init__(**options)

    def close(self):
        self._closed.set()
        super().close()

    def deliver(self, events, url, *, timeout=WAIT_SECONDS):
        return super().deliver(events, url, timeout=timeout)

    def calls_to(self, endpoint):
        """The calls to one endpoint, such as "push"."""
        return [call for call in self.calls if call.endpoint == endpoint]

    @property
    def rejected(self):
        """The calls that got a 400 which was not injected. Each one's `response` says why."""
        return [call for call in self.calls if call.status == 400 and not (call.fault and call.fault.error)]

    def answer(self, request, endpoint, ids):
        call = Call(endpoint.__name__, request.path, request.raw, request.id, self._destination(request))
        self.calls.append(call)
        hook = self.fault
        call.fault = hook(call) if hook else None
        fault = call.fault or Fault()
        # The server takes a ConnectionError as the end of that connection.
        if fault.seconds and self._closed.wait(fault.seconds):
            raise ConnectionAbortedError
        if fault.takes_effect:
            answer = super().answer(request, endpoint, ids)
        if fault.connection == "hang":
            request.connection.recv(1)
        if fault.connection != "answer":
            raise ConnectionAbortedError
        if fault.error:
            answer = api.ApiError(*fault.error).answer
        call.response, call.status = answer.body, answer.status
        return answer

    def _destination(self, request):
        try:
            body = api.read(request, object)
        except api.ApiError:
            return None
        match body:
            case {"replyToken": str(token)} if unspent := self.reply_tokens.get(token):
                return unspent.chat
            case {"to": str(to)}:
                return self.chats.get(to)
        return None
