"""Several users play at random, legally and not. Whatever they do, the invariants hold."""

import asyncio
import hashlib
import os
import re
from contextlib import AsyncExitStack, suppress
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from discord import ComponentType
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from msgspec.structs import replace
from simcord import SetupError
from simcord.backend.errors import BackendError

from bot import limits
from bot.exports.verify import verify
from bot.store import fights
from bot.terminal.practice import forms
from bot.terminal.practice.simulation import simulation
from bot.terminal.practice.typed_lines import Mistyped
from tests.driver import Table, controls, raw_text

pytestmark = pytest.mark.slow

SECRET = re.compile(r"\b7[0-9]{3}\b|Lurker|spoiler|cudgel")
HEXADECIMAL = re.compile("[0-9a-f]{9,}")
NASTY = "*_" * 25 + "@everyone"
ADND = (
    "class:cleric/thief level:9 ac:2 hp:25 damage:1d8",
    "ac:6 hd:3 damage:1-4/1-6 xp:7717 "
    "special:paralysis; regenerates 3; breath fire 2d6; undead; spoiler touch",
)
TRI_STAT = ("body:6 acv:12 hp:60 damage:20", "body:5 acv:10 damage:12 defences:2 energy:7717")
RULE = (
    "declare: before initiative, -2 | near miss: penalty | plain: on 19+ x2, prone"
    " | head: -2; +1d6; at 25% save vs death or dies | leg: half; 50% chance of severed"
    " | hand: disarmed, bleeding 1d4 | eye: disadvantage; useless 1d4 rounds | any: dazed 1 round"
)
SPELLS = st.sampled_from(
    ["fireball", "sleep", "cure light", "hold person", "haste", "prayer", "turn", "breath", "x"]
)
CONDITIONS = st.sampled_from(["asleep", "held", "prone", "invisible", "slowed", "charmed"])

PEOPLE = st.sampled_from(["GM", "GM", "GM", "Ann", "Ann", "Bo", "Cy"])
NAMES = st.sampled_from(
    ["Brenna", "Cole", "Lurker", "Troll", "Rat 1", "Rat 2", "Rats", "party", "Nobody", NASTY]
)
PARTS = st.sampled_from(["head", "leg", "hand", "eye", "x" * 32, "h"])
NUMBERS = st.sampled_from(["1", "2", "4", "-3", "12", "x"])


def command(name, /, **options):
    """Options named with a leading underscore may be left out."""
    parts = [
        (st.just("") if option[0] == "_" else st.nothing())
        | values.map(f" {option.lstrip('_')}:{{}}".format)
        for option, values in options.items()
    ]
    return st.tuples(*parts).map(lambda typed: name + "".join(typed))


FIELDS = st.sampled_from(["fled", "hidden", "status", "count", "hit_bonus", "accurate"])
LINES = st.one_of(
    command("/calledshot", _target=NAMES, _part=PARTS, _attacker=NAMES),
    command("/calledshot", target=NAMES, part=PARTS, _bonus=NUMBERS, _attacks=st.integers(0, 3)),
    command("/attack", _target=NAMES, _attacker=NAMES),
    command("/hp", who=NAMES, change=st.sampled_from(["-1d6", "-30", "+9", "-2"])),
    command(
        "/save",
        who=NAMES,
        vs=st.sampled_from(["poison", "breath", "x"]),
        _damage=st.sampled_from(["2d6", "30"]),
        _bonus=NUMBERS,
    ),
    command("/save vs:spell", who=NAMES, effect=PARTS, _rounds=st.sampled_from(["1", "1d2"])),
    command("/cast", spell=SPELLS, _target=NAMES, _caster=NAMES),
    command("/cast spell:zork rounds:30d2", effect=PARTS, target=NAMES, _caster=NAMES),
    command("/cast spell:zap damage:1d6 vs:spell", target=NAMES, _caster=NAMES),
    command("/fight effect", who=NAMES, name=CONDITIONS, _per_round=st.sampled_from(["-9", "+2"])),
    command("/fight morale", _who=NAMES, _bonus=NUMBERS),
    command("/fight surprise", _party=st.integers(0, 6), _foes=st.integers(0, 6)),
    command("/tristat check stat:body/soul", _who=NAMES, _skill=NUMBERS),
    command("/tristat weapon name:blast damage:30 area:True cost:20", who=NAMES),
    command("/attack weapon:blast", target=NAMES, _attacker=NAMES),
    command("/targetac set", target=NAMES, part=PARTS, ac=NUMBERS),
    command("/targetac ask", target=NAMES, part=PARTS, _attacker=NAMES),
    command("/targetac withdraw", _attacker=NAMES),
    command(
        "/fight effect",
        who=NAMES,
        name=PARTS,
        _penalty=NUMBERS,
        _rounds=st.integers(1, 2),
        _helpless=st.just("yes"),
    ),
    command(
        "/fight edit", who=NAMES, field=FIELDS, value=st.sampled_from(["yes", "no", "up", "3"])
    ),
    command("/fight fix", _bonus=NUMBERS, _target=NAMES, _part_ac=NUMBERS),
    command("/fight options", rounds=st.booleans()),
    command("/fight remove", who=NAMES),
    command("/undo", _entry=st.integers(8, 30)),
    command("/odds", _target=NAMES, part=PARTS),
    st.sampled_from(
        ["/fight initiative", "/fight next", "/fight sheet who:Troll", "/roll dice:1d6"]
    ),
)
#: By name, in a paste, and with a doubt about its damage.
FOES = ("2 goblins, ogre", "giant", "troll", "Imp: AC 2; HD 2; hp 9; D 1-4", "Blob: AC 8; HD 3")
#: None leaves a box as it stands, and "example" types the form's own.
ANSWERS = st.lists(
    st.sampled_from(["example", "example", "example", None, None, "2", "-1d4", NASTY, *FOES]),
    min_size=5,
    max_size=5,
)
CHOICES = st.lists(st.integers(0, 24), min_size=1, max_size=3)
TAPS = st.lists(st.tuples(st.integers(0, 14), CHOICES), max_size=4)
SOMETIMES = st.integers(0, 3).map(lambda n: n == 3)
WAYS_IN = st.sampled_from(
    [
        *(("GM", label) for label in ("GM screen", "Foes attack", "Attack", "Fix", "GM", "Join")),
        *(("Ann", label) for label in ("Attack", "Same target", "Done", "Foes attack")),
        *(("Bo", label) for label in ("Attack", "Same target", "GM screen")),
        ("GM", "Next round"),
        ("Cy", "Join"),
    ]
)


def chosen(values, choices, most):
    return list(dict.fromkeys(values[choice % len(values)] for choice in choices))[:most]


def answer(box, text, choices):
    match ComponentType(box["type"]):
        case ComponentType.select:
            values = [option["value"] for option in box["options"]]
            return chosen(values, choices, box.get("max_values", 1))
        case ComponentType.checkbox:
            return text is None
        case ComponentType.file_upload:
            return []
    if text == "example":
        text = box.get("placeholder")
    return text or box.get("value") or ("2" if box.get("required") else "")


def steady_face(seed, interaction, counter, sides):
    """Hypothesis must see the same dice each time that it replays an example."""
    return hashlib.sha256(str(counter).encode()).digest()[0] % sides + 1


class AnyPlay(RuleBasedStateMachine):
    system = ""
    rounds = True

    def __init__(self):
        super().__init__()
        self.runner, self.stack, self.saved = asyncio.Runner(), AsyncExitStack(), None
        #: The secrets that the GM has chosen to give away.
        self.told = set()
        save = fights.save

        def watched_save(connection, fight, record, *rest):
            self.saved = fight, record
            save(connection, fight, record, *rest)

        self.stack.enter_context(patch("bot.store.fights.save", watched_save))
        self.stack.enter_context(patch("bot.rules.dice.seeds.face", steady_face))
        url = f"sqlite:///{self.stack.enter_context(TemporaryDirectory())}/store"
        self.table = Table(self.runner.run(self.stack.enter_async_context(simulation(url))), url)

    @initialize()
    def gather(self):
        self.runner.run(self.begin())

    async def begin(self):
        system, (pc, foe) = self.system, TRI_STAT if self.system == "tristat" else ADND
        script = f"GM /house rule name:Ours text:{RULE}" if system == "house" else ""
        script += f"""
            GM /{system} start
            Ann /{system} pc name:Brenna {pc}
            Bo /{system} pc name:Cole {pc}
            Bo /{system} pc name:{NASTY} {pc}
            GM /{system} foe name:Troll hp:7919 {foe}
            GM /{system} foe name:Rat hp:6 count:2 {foe}
            GM /{system} foe name:Lurker hp:7919 hidden:True {foe}
            GM /{system} weapon who:Troll name:cudgel damage:3
        """
        if not self.rounds:
            script += "GM /fight options rounds:False"
        await self.table(script)

    async def check(self, who, acting, then_undo=False):
        table = self.table
        before = await table.state()
        self.saved = None
        try:
            seen = await table.watch(table.sim.person(who), acting)
        except Mistyped:
            return None
        except BackendError as error:
            # The bot tidies spent messages in the background, so one can go as it is tapped.
            if "Unknown Message" not in str(error):
                raise
            return None
        assert "went wrong" not in seen.text
        assert not (seen.refused and self.saved)
        after = await table.state()
        if self.saved is None:
            assert after == before
        elif after.ended:
            await self.audit()
            await self.begin()
        else:
            await self.check_saved(before, after, then_undo)
        return seen.result

    def note_told(self, fight):
        in_sight = [c for c in fight.combatants if not c.hidden]
        self.told |= {c.name for c in in_sight} | {fight.weapon(c).name for c in in_sight}

    async def check_saved(self, before, after, then_undo):
        table = self.table
        fight, record = self.saved
        user = fight.ledger.users[record.seat]
        self.note_told(after)
        assert after == fight
        assert fights.decode_record(fights.encode(record)).entries == record.entries
        assert all(c.hp <= c.max_hp for c in after.combatants)
        assert all(after.find(c.id) is c for c in after.combatants)
        if not after.house.rounds:
            assert after.before_initiative
            assert not any(map(after.place, after.combatants))
            assert not any({"extra", "out of turn"} & {*entry.marks} for entry in record.entries)
        assert after.round <= before.round or after.viewer(user).gm, "A player ended the round"
        if then_undo and record.patch is not None:
            await table("GM /undo")
            assert replace(await table.state(), ledger=None) == replace(before, ledger=None)

    @rule(who=PEOPLE, line=LINES, then_undo=SOMETIMES)
    def type_a_command(self, who, line, then_undo):
        self.runner.run(self.check(who, self.table.sim.do(f"{who} {line}"), then_undo))

    @rule(name=st.sampled_from(FOES[:3]))
    def add_foes_by_name(self, name):
        self.type_a_command("GM", f"/{self.system} foe name:{name}", False)

    @rule(who=PEOPLE, which=st.integers(0, 29), choices=CHOICES, texts=ANSWERS, then_undo=SOMETIMES)
    def use_a_control(self, who, which, choices, texts, then_undo):
        in_sight = self.in_sight(who)
        self.use(who, *in_sight[which % len(in_sight)], choices, texts, then_undo)

    @rule(who=PEOPLE, which=st.integers(0, 999))
    def tap_any_button_twice(self, who, which):
        """However old it is, the second tap does nothing."""
        buttons = [(m, c) for m, c in self.in_sight(who) if not hasattr(c, "options")]
        self.tap_twice(who, *buttons[which % len(buttons)])

    @rule(way_in=WAYS_IN)
    def tap_a_usual_button_twice(self, way_in):
        who, label = way_in
        usual = [(m, c) for m, c in self.in_sight(who) if getattr(c, "label", None) == label]
        if usual:
            self.tap_twice(who, *usual[0])

    def tap_twice(self, who, message, control):
        person = self.table.sim.person(who)
        self.runner.run(self.check(who, person.click(message, custom_id=control.custom_id)))
        acted = self.saved
        if any(c.custom_id == control.custom_id for _, c in self.in_sight(who)) and acted:
            with suppress(SetupError):
                self.runner.run(self.check(who, person.click(message, custom_id=control.custom_id)))
                assert self.saved is None, f"{control.label} acted twice"

    @rule()
    def end_the_round(self):
        self.runner.run(self.ended_by_the_gm())

    async def ended_by_the_gm(self):
        """Whatever has been declared, a bounded number of the GM's commands ends the round."""
        table = self.table
        begun = await table.state()
        for _ in range(len(begun.combatants) + len(begun.pending) + 10):
            fight = await table.state()
            if fight.round > begun.round or not any(c.able for c in fight.combatants):
                return
            if fight.before_initiative and fight.house.rounds:
                await table("GM /fight initiative")
            elif (await table.step("GM /fight next")).refused:
                await table("GM press End the round anyway")
            self.note_told(await table.state())
        raise AssertionError("The round cannot be ended")

    @rule(way_in=WAYS_IN, taps=TAPS, texts=ANSWERS)
    def follow_a_button(self, way_in, taps, texts):
        who, label = way_in
        self.press(who, label, texts)
        for which, choices in taps:
            if own := self.latest_private(who):
                self.use(who, *own[which % len(own)], choices, texts)

    @rule(foes=CHOICES, act=st.integers(0, 24), choices=CHOICES, texts=ANSWERS)
    def act_from_the_screen(self, foes, act, choices, texts):
        self.type_a_command("GM", "/fight screen", False)
        for place, picks in ((0, foes), (1, [act]), (0, choices)):
            menus = [(m, c) for m, c in self.latest_private("GM") if hasattr(c, "options")]
            if place < len(menus):
                self.use("GM", *menus[place], picks, texts)

    @rule(who=PEOPLE, act=st.integers(0, 24), choices=CHOICES, texts=ANSWERS)
    def do_another_act(self, who, act, choices, texts):
        """The act, a choice in each menu that it brings, and then its button."""
        self.press(who, "Attack", texts)
        self.press(who, "Other…", texts)
        for name in ("Act", "Spell", "Level", "Target"):
            for message, control in self.latest_private(who):
                if getattr(control, "placeholder", None) == name:
                    self.use(who, message, control, [act] if name == "Act" else choices, texts)
                    break
        buttons = [(m, c) for m, c in self.latest_private(who) if not hasattr(c, "options")]
        if buttons:
            self.use(who, *buttons[0], choices, texts)
        self.press("GM", "Parting blows", texts)

    def in_sight(self, who):
        return list(self.table.sim.controls(self.table.sim.person(who)))

    def latest_private(self, who):
        own = [(message, c) for message, c in self.in_sight(who) if message.flags.ephemeral]
        return [(message, control) for message, control in own if message.id == own[0][0].id]

    def press(self, who, label, texts):
        for message, control in self.in_sight(who):
            if getattr(control, "label", None) == label:
                self.use(who, message, control, [0], texts)
                return

    def use(self, who, message, control, choices, texts, then_undo=False):
        """A tap, and the answer to any form that it opens."""
        person = self.table.sim.person(who)
        if options := getattr(control, "options", None):
            values = chosen([option.value for option in options], choices, control.max_values)
            tap = person.select(message, values, custom_id=control.custom_id)
        else:
            tap = person.click(message, custom_id=control.custom_id)
        opened = self.runner.run(self.check(who, tap, then_undo))
        if opened.modal:
            boxes = zip(forms.boxes_of(opened).items(), texts, strict=False)
            filled = {name: answer(box, text, choices) for (name, box), text in boxes}
            self.runner.run(self.check(who, person.submit_modal(opened, filled), then_undo))

    @rule()
    def move_on(self):
        fight = self.runner.run(self.table.state())
        waiting = fight.before_initiative and fight.house.rounds
        self.type_a_command("GM", "/fight initiative" if waiting else "/fight next", False)

    async def audit(self):
        verify(await self.table.file("json"))
        for who in ("Ann", "Bo", "Cy"):
            log = await self.table.file("json", who)
            verify(log)
            history = self.table.history(who)
            seen = [*map(raw_text, history), *(c.custom_id for m in history for c in controls(m))]
            seen.append(log.decode())
            assert set(SECRET.findall(HEXADECIMAL.sub("", "\n".join(seen)))) <= self.told

    def teardown(self):
        try:
            if self.runner.run(self.table.state()):
                self.end_the_round()
                if self.runner.run(self.table.step("GM /fight end")).refused:
                    self.runner.run(self.table("GM press End the fight anyway"))
                self.runner.run(self.audit())
        finally:
            self.runner.run(self.stack.aclose())
            self.runner.close()


class CrampedPlay(AnyPlay):
    """With limits so low that steps which fall due are often refused."""

    async def begin(self):
        await super().begin()
        self.stack.enter_context(patch.multiple(limits, DICE_AN_ACTION=70, EFFECTS=1, PARTS=1))


class PaperPlay(AnyPlay):
    """It begins with rounds off."""

    rounds = False


def case(name, play=AnyPlay):
    test = type(name, (play,), {"system": name}).TestCase
    test.settings = settings(max_examples=int(os.environ.get("PLAYS", "8")), stateful_step_count=60)
    return test


TestTargetAc, TestKillShot, TestTriStat = map(case, ("targetac", "killshot", "tristat"))
TestHouse = case("house")
TestPaperTargetAc = case("targetac", PaperPlay)
TestPaperKillShot = case("killshot", PaperPlay)
TestPaperTriStat = case("tristat", PaperPlay)
TestPaperHouse = case("house", PaperPlay)
TestCramped = case("targetac", CrampedPlay)
