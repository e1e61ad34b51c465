"""Players' own pages: a second way in to a table, beside the webhook."""

from webhook.pages.routes import IS_STOPPING, blueprint

__all__ = ["IS_STOPPING", "blueprint"]
