"""Reads loop directives and their loops from C, C++, OpenCL C and Fortran into one tree."""
