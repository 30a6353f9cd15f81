"""The second checker: Coq proves the paper's theorems and the kernel's axioms, in proofs/coq."""
