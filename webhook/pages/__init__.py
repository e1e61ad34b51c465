"""Players' own pages: a second way in to a table, beside the webhook."""
