"""Reads the directives and statements of C, C++ and Fortran."""
