"""OpenMP versions. They compare correctly as strings."""

VERSIONS = ("5.0", "5.1", "5.2", "6.0")
LATEST = VERSIONS[-1]
