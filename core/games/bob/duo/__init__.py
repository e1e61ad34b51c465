"""ふたりでボブジテン: Bob Jiten for two, who share a score."""
