"""Tournament values, games and cards, in exact numbers."""
