"""PowerShell 7 and Windows PowerShell 5.1. An approval holds in whichever may run the text."""

from shellsift.languages.powershell.walk import judge

__all__ = ["judge"]
