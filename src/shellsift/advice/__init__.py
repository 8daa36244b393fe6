"""Finds the smallest additions to the user's config that would end a prompt.

Nothing here decides what a rule covers: a proposal stands only once a `Trial` has judged the
command again with it.
"""
