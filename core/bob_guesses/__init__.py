"""ボブに説明: a person explains, and Bob guesses."""
