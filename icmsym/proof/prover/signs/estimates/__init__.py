"""Sums of roots or fractions, bounded one summand at a time by something simpler."""
