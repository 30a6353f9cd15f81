"""Proofs as files, and their replay by the kernel. Nothing here imports the search."""
