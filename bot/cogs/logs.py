"""This fight's log, and those of earlier ones."""

import re
from datetime import UTC, datetime
from typing import Literal

from msgspec.structs import replace

from bot.cogs.options import described
from bot.encounter.state.buttons import OtherFormats
from bot.exports.logs import Log, is_long
from bot.service import Caller
from bot.text.cards import PUBLIC, Card, Line
from bot.text.refusal import Refusal
from bot.text.words import counted, fold, read_number
from bot.ui.interaction import autocomplete
from bot.ui.interaction.request import Request
from bot.ui.interaction.routing import Feature, command, on

BETWEEN = re.compile(r"between(?: fights)?|after (?:fight )?(?P<after>[1-9][0-9]{0,5})")


class LogCommands(Feature):
    @command()
    @described(
        {"fight": autocomplete.fights},
        format="Default text",
        fight="An earlier fight's number, or between",
    )
    async def log(
        self,
        request: Request,
        format: Literal["text", "markdown", "csv", "json"] = "text",
        fight: str | None = None,
    ) -> None:
        """Get the log of this fight, the last one or an earlier one, privately."""
        service = request.service
        caller = request.caller
        if fight and (between := BETWEEN.fullmatch(fold(fight))):
            after = int(between["after"]) if between["after"] else None
            log_id = await service.party_log_id(caller, after)
            if log_id is None:
                when = "between fights" if after is None else f"after fight {after}"
                raise Refusal(f"Nothing has been logged here {when}.", "/fight history")
            caller = replace(caller, fight=log_id)
        elif fight:
            # The client may send the label, such as `1. The ford`, whose title may have changed.
            typed = fight.partition(". ")[0]
            number = read_number(typed, "The fight's number", 1, 999_999, "fight:1")
            found = await service.history(caller, number)
            if not found:
                raise Refusal(f"This channel has no fight {number}.", "/fight history")
            caller = replace(caller, fight=found[0].fight.id)
        await _send_log(request, caller, format)

    @command()
    async def history(self, request: Request) -> None:
        """List this channel's fights."""
        lines = []
        for stored in await request.service.history(request.caller):
            fight = stored.fight
            started = datetime.fromtimestamp(stored.started_at, UTC)
            length = counted(fight.round, "round") if fight.ended else "running"
            text = f"{fight.system.title}, {started:%Y-%m-%d}, {length}"
            lines.append(Line(text, PUBLIC, label=f"Fight {stored.number}, {fight.heading}"))
        if lines:
            lines.append(Line("Fetch one with", PUBLIC, example="/fight log fight:1"))
        else:
            lines.append(Line("None yet.", PUBLIC))
        await request.tell(Card("This channel's fights", lines))


@on(OtherFormats)
async def other_formats(request: Request, control: OtherFormats) -> None:
    await _send_log(request, request.caller, "markdown", "csv", "json")


async def _send_log(request: Request, caller: Caller, *formats: str) -> None:
    """Send the caller their own share of the log, privately."""
    fight, entries = await request.service.log(caller)
    log = Log(fight, entries, fight.viewer(caller.user))
    files = await request.work(lambda: [log.file(form) for form in formats], is_long(fight))
    whose = "The GM's copy, with every secret." if log.viewer.gm else "A player's copy."
    await request.tell(Card(fight.heading, [Line(whose, PUBLIC)]), log.viewer, *files)
