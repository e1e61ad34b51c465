"""戦績: a record of one person's play, for those who ask for one."""
