"""Test vectors, and the audit of other people's ICM calculators."""
