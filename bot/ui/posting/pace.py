"""Rates: how fast one user may act, and how fast the bot may call Discord."""

import asyncio
import time
from contextlib import nullcontext

from bot import limits
from bot.text.refusal import Refusal

#: Discord allows 50 a second for the whole bot. The rest is for retries.
REQUESTS_A_SECOND = 40
#: With a longer queue than this, what can go as a follow-up does.
SECONDS_OF_QUEUE = 0.25
PRUNE_ABOVE = 10_000


class Pace:
    """Spaces requests evenly, first come first served, but results before trackers."""

    def __init__(self, a_second: float | None) -> None:
        self._gap = 1 / a_second if a_second else 0
        self._last = 0.0
        self._queue = asyncio.Lock()
        self._back_of_queue = asyncio.Lock()
        self._waiting = 0

    @property
    def has_room(self) -> bool:
        return self._waiting * self._gap < SECONDS_OF_QUEUE

    async def wait(self, urgent: bool = False) -> None:
        self._waiting += 1
        try:
            async with nullcontext() if urgent else self._back_of_queue, self._queue:
                due = max(self._last + self._gap, time.monotonic())
                if (early := due - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                # A busy loop wakes late, and up to one gap of that is made good.
                self._last = max(due, time.monotonic() - self._gap)
        finally:
            self._waiting -= 1


class Allowance:
    """A burst for each user, then a steady rate."""

    def __init__(self, a_second: int) -> None:
        self._a_second = a_second
        #: When each user's allowance will be whole again.
        self._whole_at: dict[int, float] = {}

    def spend(self, user: int) -> None:
        if not self._a_second:
            return
        now = time.monotonic()
        whole_at = max(now, self._whole_at.get(user, now))
        if (whole_at - now) * self._a_second > limits.BURST - 1:
            raise Refusal(
                f"That is too fast: the limit is {self._a_second} actions a second, after a burst "
                f"of {limits.BURST}. Nothing was done. Wait a moment, or act for a whole group.",
                "/attack attacker:Goblins",
            )
        self._whole_at[user] = whole_at + 1 / self._a_second
        if len(self._whole_at) > PRUNE_ABOVE:
            self._whole_at = {u: at for u, at in self._whole_at.items() if at > now}
