"""Exact ICM equity."""
