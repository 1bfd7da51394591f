"""Turns files into plain facts. The only package that imports a parser."""
