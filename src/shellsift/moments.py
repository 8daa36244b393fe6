"""Points in time, as users type them and as logs record them, in seconds since 1970."""

from __future__ import annotations

import re
import time
from datetime import date, datetime, timedelta

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_DAYS_AGO = {"today": 0, "yesterday": 1}
_EARLIEST, _LATEST = 946_684_800, 4_102_444_800  # 2000 and 2100


def of_stamp(stamp: object) -> float | None:
    """An ISO 8601 time, which is local unless it says otherwise. None if it is not believable."""
    try:
        moment = datetime.fromisoformat(stamp).timestamp() if isinstance(stamp, str) else 0
    except (ValueError, OverflowError, OSError):
        return None
    return moment if _EARLIEST <= moment < _LATEST else None


def of_argument(given: str) -> float:
    """`7d`, `yesterday`, a date or a time. Raises ValueError for anything else."""
    if match := re.fullmatch(r"([0-9]{1,9})([smhdw])", given):
        return time.time() - int(match[1]) * _UNITS[match[2]]
    if given in _DAYS_AGO:
        given = str(date.today() - timedelta(days=_DAYS_AGO[given]))
    try:
        return datetime.fromisoformat(given).timestamp()
    except (ValueError, OverflowError, OSError):
        examples = "30m, 12h, 7d, 2w, today, yesterday, 2026-03-01 or 2026-03-01T14:00"
        raise ValueError(f"`{given}` is not a time such as {examples}") from None
