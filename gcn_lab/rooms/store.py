"""The rooms' SQLite file, which all the copies on a machine share.

It holds no name, address or time of a vote. A phone is a digest of its secret and of the room's
own, so that nothing ties its votes in one room to those in another.
"""

import hashlib
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pooch

from gcn_core.errors import GraphError
from gcn_lab.rooms import limits
from gcn_lab.rooms.messages import Late, Phase, Poll, Turn, TurnedAway, Vote

VERSION = 1
SCHEMA = (
    """CREATE TABLE rooms (
        code TEXT PRIMARY KEY, lock TEXT NOT NULL, lecture TEXT NOT NULL,
        expires REAL NOT NULL, revision INTEGER DEFAULT 0, step INTEGER DEFAULT 0,
        revealed INTEGER DEFAULT 0, ended INTEGER DEFAULT 0)""",
    # Apart from the rooms, whose rows change with every vote.
    """CREATE TABLE files (code TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, text TEXT)""",
    """CREATE TABLE phones (
        code TEXT REFERENCES rooms ON DELETE CASCADE, voter TEXT,
        PRIMARY KEY (code, voter)) WITHOUT ROWID""",
    """CREATE TABLE polls (
        code TEXT REFERENCES rooms ON DELETE CASCADE, step INTEGER, round INTEGER, phase TEXT,
        PRIMARY KEY (code, step)) WITHOUT ROWID""",
    """CREATE TABLE votes (
        code TEXT REFERENCES rooms ON DELETE CASCADE, step INTEGER, round INTEGER, voter TEXT,
        option INTEGER, PRIMARY KEY (code, step, round, voter)) WITHOUT ROWID""",
)


@dataclass(frozen=True)
class Standing:
    """Where a room stands, and the votes on its current step."""

    step: int
    revealed: bool
    round: int
    phase: Phase
    phones: int
    votes: tuple[dict[str, int], ...]  # for each round so far, each voter's option


def rooms_file() -> Path:
    given = os.environ.get("GCN_LAB_ROOMS")
    return Path(given).expanduser() if given else Path(pooch.os_cache("gcn-lab"), "rooms.sqlite3")


def _digest(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def _expiry() -> float:
    return time.time() + 3600 * limits.HOURS_KEPT


class Store:
    """For one thread. Each method is one transaction."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # a teacher's own lecture has their notes
        self._db = sqlite3.connect(path, isolation_level=None)
        # A commit then outlives the process, and does not wait for the disk.
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=1"):
            self._db.execute(f"PRAGMA {pragma}")
        with self._transaction("IMMEDIATE") as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version == 0:
                for statement in (*SCHEMA, f"PRAGMA user_version={VERSION}"):
                    db.execute(statement)
            elif version != VERSION:
                raise sqlite3.DatabaseError(f"its version is {version}, not {VERSION}")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        self._db.execute(f"BEGIN {kind}")
        with self._db:
            yield self._db

    def _room(self, code: str, *, even_ended: bool = False) -> tuple[str, int, int]:
        """Its lock, which is the digest of its key, its step, and whether that is revealed."""
        query = "SELECT lock, step, revealed, ended FROM rooms WHERE code=? AND expires>?"
        if not (row := self._db.execute(query, (code, time.time())).fetchone()):
            raise TurnedAway("There is no room with this code. It may have expired.")
        lock, step, revealed, ended = row
        if ended and not even_ended:
            raise TurnedAway("The lecturer has ended this room.")
        return lock, step, revealed

    def _poll(self, code: str, step: int) -> tuple[int, Phase]:
        query = "SELECT round, phase FROM polls WHERE code=? AND step=?"
        return self._db.execute(query, (code, step)).fetchone() or (1, "open")

    def _count_phones(self, code: str) -> int:
        query = "SELECT count(*) FROM phones WHERE code=?"
        return int(self._db.execute(query, (code,)).fetchone()[0])

    def _changed(self, code: str) -> None:
        self._db.execute("UPDATE rooms SET revision=revision+1 WHERE code=?", (code,))

    @contextmanager
    def _leading(self, code: str) -> Iterator[sqlite3.Connection]:
        with self._transaction("IMMEDIATE") as db:
            self._room(code)
            yield db
            db.execute("UPDATE rooms SET expires=? WHERE code=?", (_expiry(), code))
            self._changed(code)

    def forget_expired(self) -> None:
        self._db.execute("DELETE FROM rooms WHERE expires<=?", (time.time(),))

    def open(self, lecture: str, text: str) -> tuple[str, str]:
        """A room for a ready lecture's name, or for a file's text. Gives its code and its key."""
        with self._transaction("IMMEDIATE") as db:
            self.forget_expired()
            taken = {code for (code,) in db.execute("SELECT code FROM rooms")}
            if len(taken) >= limits.MOST_ROOMS:
                raise GraphError(
                    "This server already holds its limit of {most} rooms. "
                    "Each expires {hours} hours after its last use.",
                    most=limits.MOST_ROOMS,
                    hours=limits.HOURS_KEPT,
                )
            while (code := str(100_000 + secrets.randbelow(900_000))) in taken:
                pass
            key = secrets.token_hex(16)
            db.execute(
                "INSERT INTO rooms (code, lock, lecture, expires) VALUES (?, ?, ?, ?)",
                (code, _digest(key), lecture, _expiry()),
            )
            db.execute("INSERT INTO files VALUES (?, ?)", (code, text))
        return code, key

    def lecture(self, code: str) -> tuple[str, str]:
        """What the room was opened with."""
        with self._transaction() as db:
            self._room(code, even_ended=True)
            query = "SELECT lecture, text FROM rooms JOIN files USING (code) WHERE code=?"
            name, text = db.execute(query, (code,)).fetchone()
        return name, text

    def check_key(self, code: str, key: str, *, even_ended: bool = False) -> None:
        if not secrets.compare_digest(self._room(code, even_ended=even_ended)[0], _digest(key)):
            raise only_the_lecturer()

    def admit(self, code: str, secret: str) -> str:
        """Gives the voter that this phone is here. A full room still takes its own phones back."""
        with self._transaction("IMMEDIATE") as db:
            voter = _digest(self._room(code)[0], secret)
            if db.execute("INSERT OR IGNORE INTO phones VALUES (?, ?)", (code, voter)).rowcount:
                if self._count_phones(code) > limits.MOST_PHONES:
                    raise TurnedAway(
                        "This room is full. It holds up to {most} phones.", most=limits.MOST_PHONES
                    )
                self._changed(code)
        return voter

    def vote(self, code: str, voter: str, vote: Vote) -> Late | None:
        with self._transaction("IMMEDIATE") as db:
            _lock, step, revealed = self._room(code)
            whose = (code, vote.step, vote.round, voter)
            if revealed or (step, *self._poll(code, step)) != (vote.step, vote.round, "open"):
                query = "SELECT option FROM votes WHERE code=? AND step=? AND round=? AND voter=?"
                (held,) = db.execute(query, whose).fetchone() or (None,)
                return Late(vote, held)
            db.execute("INSERT OR REPLACE INTO votes VALUES (?, ?, ?, ?, ?)", (*whose, vote.option))
            self._changed(code)
        return None

    def turn(self, code: str, turn: Turn) -> None:
        """A reveal closes the vote for later too, unless nobody voted, as in a rehearsal."""
        with self._leading(code) as db:
            place = (turn.step, turn.revealed, code)
            db.execute("UPDATE rooms SET step=?, revealed=? WHERE code=?", place)
            round_, phase = self._poll(code, turn.step)
            query = "SELECT 1 FROM votes WHERE code=? AND step=? LIMIT 1"
            if (
                turn.revealed
                and phase == "open"
                and db.execute(query, (code, turn.step)).fetchone()
            ):
                self._set_poll(code, Poll(turn.step, round_, "closed"))

    def poll(self, code: str, poll: Poll) -> None:
        """Once the second vote has begun, the first stays as it was."""
        with self._leading(code):
            if poll.round >= self._poll(code, poll.step)[0]:
                self._set_poll(code, poll)

    def _set_poll(self, code: str, poll: Poll) -> None:
        row = (code, poll.step, poll.round, poll.phase)
        self._db.execute("INSERT OR REPLACE INTO polls VALUES (?, ?, ?, ?)", row)

    def end(self, code: str) -> None:
        with self._leading(code) as db:
            db.execute("UPDATE rooms SET ended=1 WHERE code=?", (code,))

    def revisions(self) -> dict[str, int]:
        """Each goes up with every change to its room, by any copy."""
        query = "SELECT code, revision FROM rooms WHERE expires>?"
        return dict(self._db.execute(query, (time.time(),)))

    def standing(self, code: str) -> Standing:
        with self._transaction() as db:
            _lock, step, revealed = self._room(code)
            rounds, phase = self._poll(code, step)
            query = "SELECT voter, option FROM votes WHERE code=? AND step=? AND round=?"
            votes = tuple(dict(db.execute(query, (code, step, r + 1))) for r in range(rounds))
            phase = "closed" if revealed and phase == "open" else phase
            return Standing(step, bool(revealed), rounds, phase, self._count_phones(code), votes)

    def tallies(self, code: str) -> dict[tuple[int, int, int], int]:
        """The votes by step, round and option."""
        query = "SELECT step, round, option, count(*) FROM votes WHERE code=? GROUP BY 1, 2, 3"
        return {(s, r, o): count for s, r, o, count in self._db.execute(query, (code,))}


def only_the_lecturer() -> TurnedAway:
    return TurnedAway("Only the browser that opened this room can lead it.")
