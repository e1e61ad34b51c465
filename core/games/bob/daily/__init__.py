"""今日のボブ: one riddle a day, the same for everyone."""
