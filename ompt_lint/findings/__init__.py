"""What every check and monitor produces, and the rules that word it."""
