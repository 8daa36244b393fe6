"""Bash, as far as bash, zsh and sh agree on it. Nothing here knows what a program does.

`parser` and the `parse_*` modules turn text into `nodes` and `compounds`. `script` walks those with
a `state`, expands their words, and hands each run of a program up through the `Call` it was given.
What few commands need is imported when one first does.
"""
