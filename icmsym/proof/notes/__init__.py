"""What users ask to have checked, and the answers that they get."""
