"""ボブの出題: Bob explains, and one or more people race to answer."""
