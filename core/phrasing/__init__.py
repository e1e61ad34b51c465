"""How people say a command in their own words: a short vocabulary for each meaning, and one grammar."""
