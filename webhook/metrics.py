"""What an operator watches. Each process counts for itself."""

from prometheus_client import Counter, Gauge, Histogram

EVENTS = Counter("kotobako_events", "Webhook events, by what became of them", ["result"])
WEBHOOK_SECONDS = Histogram(
    "kotobako_webhook_seconds",
    "Time to answer a webhook; LINE allows 2 s",
    buckets=(0.005, 0.025, 0.1, 0.2, 0.35, 0.5, 0.75, 1.1, 1.5, 2),
)
WEBHOOKS_REFUSED = Counter("kotobako_webhooks_refused", "Webhooks not answered with 200", ["status"])
FAILED_SENDS = Counter("kotobako_failed_sends", "Messages that LINE did not accept", ["call", "reason"])
PUSHES = Counter(
    "kotobako_pushes", "Pushes that LINE accepted, each at most one message of the monthly quota"
)
UNREADABLE_STATE = Counter("kotobako_unreadable_state", "Stored state that could not be used", ["reason"])
PAGE_REQUESTS = Counter("kotobako_page_requests", "Requests from players' pages", ["route", "status"])
PAGES_WAITING = Gauge("kotobako_pages_waiting", "Players' pages that are waiting for their table to change")
