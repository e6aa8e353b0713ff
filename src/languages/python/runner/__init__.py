"""
Holds one submission, runs the cases that the harness sends, and reports what happened. See model/protocol.ts.

A runner starts for each student, and importing typing, json, enum and contextlib would double the time that takes.
"""

# A type checker takes this name to be true.
TYPE_CHECKING = False
