"""Code for the drafts of OMPT that came before OpenMP 5.0, which no other OMPT rule judges."""
