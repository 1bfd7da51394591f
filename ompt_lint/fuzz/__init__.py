"""Random scenarios, and the defects they find."""
