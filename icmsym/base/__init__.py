"""What every other package stands on: errors, exact numbers, files and processes."""
