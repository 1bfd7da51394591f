"""`exercise`: plays everything that a runtime may do to a built tool, and reports how it fails."""
