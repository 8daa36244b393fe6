"""Code for the few programs that a spec alone cannot describe.

`handler = "module:function"` in a spec names a function here. It takes the `Call` and the parsed
`Arguments`, records further effects, and returns what is known of the output, or None.
"""
