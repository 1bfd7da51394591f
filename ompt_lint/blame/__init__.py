"""Joins the two halves: causes and reached sites from runs, callback sites from the sources."""
