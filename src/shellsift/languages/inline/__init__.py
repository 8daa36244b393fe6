"""What Python and JavaScript share: abstract values, and how they flow through a program.

The analysis rests on one invariant. `DATA` stands for any value with which every listed
operation is harmless. What could do harm, such as a module, `open` or the environment, is a
`Name`, which is followed exactly and may never turn into `DATA`. Text and paths are followed only
to learn which files are opened, and a file named by `DATA` is any file.
"""
