"""Untrusted: proofs about lists, bets and definitions, which cite earlier results."""
