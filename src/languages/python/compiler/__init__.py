"""Compiles and outlines source files for the harness. It runs none of them."""
