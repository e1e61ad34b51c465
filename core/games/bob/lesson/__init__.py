"""ボブに説明: one person explains, and Bob guesses."""
