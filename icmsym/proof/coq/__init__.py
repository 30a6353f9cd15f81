"""The second checker: Coq compiles the proofs in proofs/coq, for any number of players."""
