"""Runs rules over files: the typed functions behind `check` and `rules --test`."""
