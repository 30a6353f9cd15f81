"""The search for proofs. `signs.Search` tries the methods; each other module holds one idea."""
