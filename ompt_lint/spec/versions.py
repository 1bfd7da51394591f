"""OpenMP versions. They compare correctly as strings."""

# The value of _OPENMP for each.
DATES = {"5.0": 201811, "5.1": 202011, "5.2": 202111, "6.0": 202411}
VERSIONS = tuple(DATES)
LATEST = VERSIONS[-1]
