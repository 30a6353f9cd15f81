"""Proven bounds on ICM equity."""
