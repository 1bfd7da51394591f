"""Parses arguments and prints. A command imports its work only when it runs."""
