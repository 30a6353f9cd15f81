"""Two-player equilibria, the river game, and the values of bets."""
