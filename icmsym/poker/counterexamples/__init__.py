"""The search for small bets that contradict the paper's theorems."""
