"""What an OMPT tool registers and looks up, in every #if branch."""
