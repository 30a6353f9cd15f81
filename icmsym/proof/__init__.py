"""Statements, their proofs, and the kernel that checks them."""

from . import model  # noqa: F401  It gives the kernel the functions of poker.
