"""Stand-alone programs that show a failure, and decide by themselves whether it is there."""
