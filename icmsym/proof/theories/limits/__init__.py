"""Limits, series and integrals: their values, bounds on them, and that they have none."""
