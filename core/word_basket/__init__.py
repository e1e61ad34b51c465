"""Word Basket: real-time shiritori with cards."""
