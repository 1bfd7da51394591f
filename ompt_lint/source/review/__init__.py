"""Facts about a reviewed tree: its conventions, code, TableGen records and tests."""
