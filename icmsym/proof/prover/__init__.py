"""The untrusted search for proofs and witnesses. Whatever it finds, the kernel checks."""
