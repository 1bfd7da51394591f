"""The one tracker of which task and region each thread is in."""
