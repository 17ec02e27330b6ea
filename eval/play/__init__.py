"""Playing blocks of games: who sits where, forfeits, luck and habits, and sharing the work out."""
