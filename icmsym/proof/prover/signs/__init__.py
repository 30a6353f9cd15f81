"""The search for proofs. `signs.SignSearch` tries the methods; each other module holds one idea."""
