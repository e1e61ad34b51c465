"""ボブジテン: one explains a loanword without loanwords, and the others race to name it."""
