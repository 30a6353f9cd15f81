"""Bets and bluffs: the river game, two-player equilibria, bet values, showdowns, hand reading."""
