"""Bob Jiten: explain a loanword without loanwords."""
