"""`python -m shellsift`"""

from shellsift.cli import run

run()
