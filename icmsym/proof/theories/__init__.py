"""What the search knows of each subject: integers, sums, analysis."""
