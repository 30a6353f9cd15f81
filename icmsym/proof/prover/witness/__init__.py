"""The search for rational points: in the domain, at a pole, or against a statement."""
