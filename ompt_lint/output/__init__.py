"""The one writer of users' files."""
