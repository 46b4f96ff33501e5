"""A result once it is saved: its details, taking it back, and the form that fixes it."""

from collections.abc import Mapping, Sequence

from bot.cogs.options import described, usually
from bot.cogs.systems.base import typed_values
from bot.encounter.combat import fix, undo
from bot.encounter.state.buttons import Details, Fix, SubmitFix, TakeBack
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step
from bot.encounter.views.details import details
from bot.rules import attack
from bot.rules.attack import Verdict
from bot.rules.deeds.strike import Strike
from bot.text import discord_limits
from bot.text.cards import Choice
from bot.text.refusal import Refusal
from bot.text.words import listed
from bot.ui.interaction import autocomplete
from bot.ui.interaction.delivery import Pressed, ShowTable
from bot.ui.interaction.request import Request
from bot.ui.interaction.routing import Feature, command, on
from bot.ui.message.forms import Box, Field, Pick


class UndoCog(Feature):
    @command("undo")
    @described(entry="GM: an earlier result of this round, by the number at its foot")
    async def take_back(self, request: Request, entry: int | None = None) -> None:
        """Take back the last action."""
        if entry is None:
            await request.act(undo.undo_last)
        else:
            await request.act(undo.take_back, entry)


class ResultCommands(Feature):
    @command()
    @described(
        {
            "weapon": autocomplete.weapons_to_fix,
            "blow": autocomplete.blows_to_fix,
            "ruling": usually(*Verdict, fix.BY_THE_RULES),
        },
        weapon="The weapon that was meant",
        part="The part that was meant, or none for a plain attack",
        difficulty="The difficulty that was meant",
        ruling="no effect, or it counts as magic",
        blow="On a card of several: only this blow, or this attacker's",
        bonus="The bonus that the roll should have had",
        target="The target that was meant",
        part_ac="The AC that the part should have had",
        entry="An earlier result of this round, by the number at its foot",
    )
    async def fix(
        self,
        request: Request,
        bonus: str | None = None,
        target: str | None = None,
        part_ac: str | None = None,
        weapon: str | None = None,
        part: str | None = None,
        difficulty: str | None = None,
        ruling: str | None = None,
        blow: str | None = None,
        entry: int | None = None,
    ) -> None:
        """GM: resolve the last result again, corrected, with the same dice."""
        await request.act(fix.fix, entry, typed_values(request, "entry"))


@on(ShowTable)
async def show_table(request: Request, control: ShowTable) -> None:
    await request.show_table()


@on(Details)
async def show_details(request: Request, control: Details) -> None:
    fight, record = await request.recall(
        lambda fight, memory: (fight, memory.record(control.entry))
    )
    viewer = fight.viewer(request.user)
    await request.tell(details(fight, viewer, record, control.entry), viewer)


@on(TakeBack)
async def take_back(request: Request, control: TakeBack) -> None:
    await request.then(Pressed.CLOSED).act(undo.take_back, control.entry)


@on(Fix)
async def open_fix(request: Request, control: Fix) -> None:
    fight, viewer = await request.look()
    if not viewer.gm:
        raise Refusal("Only the GM can fix a result. Tell them what was forgotten.")
    earlier = await request.recall(lambda _, memory: fix.find(memory, control.entry))
    undo.require_this_round(fight, earlier)
    fields = boxes(fight, earlier.result.asked)
    title = f"Fix entry {earlier.first.n}, with the same dice"
    await request.form(fight.button(title, SubmitFix(earlier.first.n)), fields)


@on(SubmitFix)
async def submit_fix(request: Request, control: SubmitFix) -> None:
    typed = as_options(request.answers)
    await request.then(Pressed.REPLACED).act(fix.fix, control.entry, typed)


#: A menu's value is the option that it sets, this, and what it sets it to.
SETS = "="
MENUS = ("weapon", "difficulty", "ruling")
#: Beside every difficulty and ruling, one menu has room for no more.
MOST_WEAPONS = 19


def boxes(fight: Fight, steps: Sequence[Step]) -> list[Box]:
    bonuses = {str(step.deed.added_bonus()) for step in steps}
    bonus = bonuses.pop() if len(bonuses) == 1 else ""
    typed: list[Box] = [Field("bonus", "Bonus on the roll", "2", bonus, required=False)]
    if not fix.reached_several(steps):
        typed.append(Field("target", "Another target", "Goblin 2", required=False))
    armour = fight.house.armour
    asked = {key: box for step in steps for key, box in step.deed.fixable_answers(fight).items()}
    answers = [
        Field(key, *armour.box(key, f"Another {box.label}", box.example), required=False)
        for key, box in asked.items()
    ]
    strikes = [step.deed for step in steps if isinstance(step.deed, Strike)]
    if not strikes:
        return [*typed, *answers]
    if len(steps) > 1:
        typed.append(_which_blow(fight, steps))
    if len(typed) + len(answers) + 1 < discord_limits.FORM_BOXES:
        typed.append(Field("part", "Another part (none: a plain attack)", "leg", required=False))
    typed += answers
    return [*typed, *_menus(_offers(fight, steps, strikes), discord_limits.FORM_BOXES - len(typed))]


def _which_blow(fight: Fight, steps: Sequence[Step]) -> Box:
    if len(steps) >= discord_limits.CHOICES:
        return Field("blow", "Only this attacker's blows", "Goblin 2", required=False)
    choices = [Choice("All of them", fix.ALL, chosen=True)]
    for place, step in enumerate(steps, 1):
        rolled = [f"Rolled {roll.total}" for roll in step.rolls if roll.purpose == "attack"]
        choices.append(Choice(fix.label(fight, steps, step), str(place), "".join(rolled)))
    return Pick("blow", "Which blow", choices, required=False)


def _offers(fight: Fight, steps: Sequence[Step], strikes: list[Strike]) -> dict[str, list[str]]:
    """By option, what it could be changed to."""
    system = fight.system
    weapons = dict.fromkeys(
        weapon.name
        for strike in strikes
        for attacker in fight.among([strike.actor])
        for weapon in fight.weapons(attacker)
        if weapon.name != strike.weapon
    )
    rulings = [str(each) for each in system.attacks.verdicts]
    if any(attack.KEY in step.answers for step in steps):
        rulings.append(fix.BY_THE_RULES)
    called = any(strike.shot.part for strike in strikes)
    offers = {
        "weapon": list(weapons)[:MOST_WEAPONS],
        "difficulty": list(system.parts.difficulties) if called else [],
        "ruling": rulings,
    }
    return {option: values for option, values in offers.items() if values}


def _menus(offers: Mapping[str, list[str]], room: int) -> list[Box]:
    options = list(offers)
    own = options if len(options) <= room else options[: room - 1]
    groups = [[option] for option in own]
    if shared := options[len(own) :]:
        groups.append(shared)
    menus: list[Box] = []
    for group in groups:
        choices = [
            Choice(value, f"{option}{SETS}{value}", option.capitalize() if len(group) > 1 else "")
            for option in group
            for value in offers[option]
        ]
        label = listed(group, "or").capitalize()
        menus.append(Pick(group[-1], label, choices, required=False, most=len(group)))
    return menus


def as_options(answers: Mapping[str, str]) -> dict[str, str]:
    """The form's answers, as the options of `/fight fix`."""
    typed = {name: text for name, text in answers.items() if text.strip() and name not in MENUS}
    for menu in MENUS:
        for picked in answers.get(menu, "").splitlines():
            option, _, value = picked.partition(SETS)
            if typed.setdefault(option, value) != value:
                raise Refusal(f"Choose only one {option}. Press Fix again.")
    return typed
