"""Sums of squares by semidefinite programming. It knows polynomials, and no terms or theorems."""
