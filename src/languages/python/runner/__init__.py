"""Holds one submission, runs the cases that the harness sends, and reports what happened. See model/protocol.ts."""
