"""What rooms may take of a server. None counts by IP address, since a class often shares one."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

HOURS_KEPT = 24  # after the lecturer's last action
MOST_ROOMS = 200  # in the file
MOST_PHONES = 1000  # in a room
MOST_CONNECTIONS = 3000  # to a copy
MOST_MESSAGE_BYTES = 500
GREETING_SECONDS = 10


@dataclass(frozen=True)
class Rate:
    at_once: int
    a_second: float


# At one copy. A visit is a lecturer's connection or download.
OPENINGS, VISITS, JOINS = Rate(20, 0.1), Rate(200, 10), Rate(2000, 200)
FROM_A_PHONE, FROM_A_LECTURER = Rate(20, 5), Rate(100, 40)  # a held key repeats 30 times a second


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._counted = rate, float(rate.at_once), monotonic()

    def take(self) -> bool:
        now = monotonic()
        earned = (now - self._counted) * self._rate.a_second
        self._left, self._counted = min(self._rate.at_once, self._left + earned), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


def allow_connections() -> None:
    """Each phone is an open file, of which macOS allows a process 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 3 * MOST_CONNECTIONS
        if 0 <= now < wanted:  # no limit is -1, or a huge number
            with suppress(ValueError, OSError):
                raised = min(wanted, most) if most >= 0 else wanted
                resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
