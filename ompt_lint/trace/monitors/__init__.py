"""A module per kind of monitor. Entries of spec/sequences/ configure them."""
