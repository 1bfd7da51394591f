"""From violations to causes, and from causes to what a gate accepts. Every command shares it."""
