"""What builds and measures the bot. None of it runs in production."""
