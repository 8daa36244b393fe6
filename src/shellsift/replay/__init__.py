"""Judges the commands of past sessions, and finds what the user could allow next.

    transcripts -> tally -> suggestions -> summary -> the terminal, JSON or a page

Nothing here runs a command or prints.
"""
