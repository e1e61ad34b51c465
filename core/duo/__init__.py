"""ふたりでボブジテン: two people explain in turn, for one score."""
