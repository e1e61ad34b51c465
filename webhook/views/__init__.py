"""News and tables, in Japanese and in Flex."""
