"""Bandits and then ghouls, with one typed command. Each figure is worked out from the rules."""

import pytest

from tests.driver import text_of
from tests.play.foes import GHOULS, LEADER, SPIDER
from tests.play.taps import Taps

BANDITS = (
    '6 bandits (AC 7; MV 12"; HD 1; hp 6, 5, 5, 4, 4, 3; #AT 1; '
    "D 1-6 (short sword) or 1-6 (short bow); AL NE)"
)


@pytest.fixture
def tap(table, monkeypatch):
    return Taps(table, monkeypatch)


async def the_muster(table, tap):
    await tap("""
        Ann press Join
        Ann fill name:Brenna class:fighter 3 ac:3 hp:24 weapon:long sword +1
        Bo press Join
        Bo fill name:Cole class:cleric 3 ac:4 hp:18 weapon:mace
        Cy press Join
        Cy fill name:Mira class:magic-user 3 ac:9 hp:8 weapon:dagger
        Di press Join
        Di fill name:Pip class:thief 3 ac:7 hp:11 weapon:short sword
        Ed press Join
        Ed fill name:Durn class:fighter 2 ac:4 hp:16 weapon:battle axe
        Ann press Join
        Ann fill name:Wat class:fighter 1 ac:7 hp:6 weapon:spear
        GM press GM screen
        GM pick Add foes
    """)
    mustered = await tap(f"GM fill {BANDITS}\\n{LEADER}")
    assert "short bow: 1d6, missile" in mustered.private
    assert "· weapon" not in mustered.private
    arming = await tap("GM pick Bandit 1-6\nGM pick Choose a weapon")
    assert "\nweapon:" not in arming.private
    await tap("GM pick short bow")


async def the_ambush(table, tap):
    # The bandits lie in wait, so their own 1 does not surprise them.
    surprise = await tap("""
        GM pick Surprise, with other chances
        GM fill party:1-3 foes:Never | 1 1
    """)
    assert "The party is surprised for 1 segment" in surprise.public
    # One each, in the party's order. One hit die needs 16 for AC 3, 15 for 4, 10 for 9, 12 for 7.
    volley = await tap("GM press Foes attack | 16 2  14  10 3  11  14  12 6  14")
    assert "3 of 7 hit, 11 damage" in volley.public
    await tap("GM press Next")
    assert await table.hp("Brenna", "Mira", "Wat") == [22, 5, 0]
    tap.spent()


async def the_bandits_sleep(table, tap):
    rolled = await tap("""
        Cy press Attack
        Cy press Cast
        Cy pick sleep
        Cy pick Bandit 1-6
        Cy press Cast
        Di press Announce called shot
        GM press Roll initiative | 5 2 4
    """)
    assert "Bandit 1-4: asleep for 15 rounds" in rolled.public
    # Four of seven are lost, for +15. One hit die holds at 50, and level 4 at 65.
    morale = await tap("GM press Check morale | 35 50")
    assert "against 50: holds" in morale.private
    assert "against 65: holds" in morale.private
    assert not morale.public
    # A fighter 3 needs 14 for AC 4: 13 and the sword's 1. A sleeper takes the axe's maximum.
    neck = await tap("""
        Ann press Attack
        Ann pick Garrick
        Ann press Plain attack | 13 8
        Ed press Attack
        Ed pick Bandit 1
        Ed press Plain attack
        Bo press Done
        Di press Attack
        Di pick Bandit 2
        Di pick neck
        Di press Aim at neck
    """)
    assert "Pip hits Bandit 2's neck: 6 damage. Bandit 2 is dead" in neck.public
    # A fighter 4 needs 15 for AC 3.
    await tap("GM press Foes attack | 14 2 15 5")
    assert "Wat is bleeding: −1 hp" in (await tap("GM press Next")).public
    assert await table.hp("Brenna", "Garrick", "Bandit 1") == [17, 22 - 9, 6 - 8]
    assert tap.spent() == {"GM": 3 + 1, "Ann": 3, "Bo": 1, "Cy": 5, "Di": 1 + 4, "Ed": 3}


async def the_leader_aims(table, tap):
    await table.restart()
    await tap("""
        Bo press Bind wounds
        Bo press Attack
        Bo press Cast
        Bo pick cure light wounds
        Bo pick Wat
        Bo press Cast
        GM press GM screen
        GM pick Garrick
        GM pick Announce a called shot
    """)
    tap.spent()
    await tap("""
        GM press Roll initiative | 5 2 5
        Ann press Same target | 13 8
        Ann press Done
        Cy press Done
        Di press Done
        Ed press Attack
        Ed pick Bandit 3
        Ed press Plain attack
        GM press Foes attack | 2 2
        GM press Aim at head
        GM press Set the AC
    """)
    # A fighter 4 needs 17 for AC 1.
    assert "Garrick hits Brenna's head: 3 damage" in (await tap("GM fill 1 | 17 3")).public
    await tap("GM press Next")
    assert await table.hp("Brenna", "Wat", "Garrick", "Bandit 3") == [14, 4, 4, 5 - 8]
    # The shot is one tap more, and the part's AC a tap and a form.
    assert tap.spent() == {"GM": 3 + 1 + 2, "Ann": 2, "Cy": 1, "Di": 1, "Ed": 3}


async def the_leader_falls(table, tap):
    await tap("GM press Roll initiative | 5 2")
    assert "Garrick is dead" in (await tap("Ann press Same target | 13 3")).public
    # 40, + 15 for half lost and 30 for the leader, against 50.
    morale = await tap("""
        GM pick Bandit 5; Bandit 6
        GM pick Check morale | 40
    """)
    assert "fails by 35" in morale.private
    assert "Bandit 5-6 surrender" in (await tap("GM press Surrender")).public
    asked = await table.click("GM", table.tracker_message, "Next")
    assert "yet to act" in asked.private
    await tap(f"""
        GM press Next anyway
        GM pick Add foes
        GM fill {GHOULS}\\n{SPIDER}
    """)


async def the_ghouls(table, tap):
    await tap("""
        Bo press Attack
        Bo press Cast
        Bo pick turn undead
        Bo press Cast
    """)
    tap.spent()
    # Two hit dice need 13 for AC 3, 12 for AC 4 and 7 for AC 9. 1+1 needs 11 for AC 7.
    volley = await tap("""
        GM press Roll initiative | 2 5
        GM press Foes attack | 13 2 3 13 4  12 1 11 11  6 6 6  11
    """)
    assert "4 of 10 hit, 8 damage" in volley.public
    # Ann taps Pip's Roll save, and is handed her own.
    pips = next(m for m in volley.messages if m.embeds[-1].title.startswith("Pip: save"))
    assert "This one is yours" in (await table.click("Ann", pips, "Roll save")).private
    # A fighter 3 saves on 13: she makes one of two. A ghoul paralyses for 3d4 turns.
    await tap("Ann press Roll save | 13 12 5")
    assert "Brenna · 8/24 hp ▰▰▱▱▱ · paralysed" in table.tracker
    # A thief 3 saves on 13, and 10 + 2 is short.
    assert "kill" not in (await tap("Di press Roll save | 10")).text
    assert "Does the poison kill Pip?" in (await tap("GM press Answer")).private
    await tap("GM press Only poisoned")
    # Cole's turning waits for his own save. A cleric 3 saves on 10, and turns ghouls on 10.
    turned = await tap("Bo press Roll save | 10  10 2 7")
    assert "Ghoul 1-2 turned for 7 rounds" in turned.public
    slept = await tap("""
        Cy press Attack
        Cy press Cast
        Cy pick Ghoul 3; Large spider
        Cy press Cast | 2
    """)
    assert "Ghoul 3: no effect" in slept.public
    assert "Large spider: asleep" in slept.public
    # A fighter 2 needs 14 for AC 6.
    await tap("""
        Ed press Attack
        Ed pick Ghoul 3
        Ed press Plain attack | 14 8
        Di press Attack
        Di pick Large spider
        Di press Plain attack
        Ann press Done
        GM press Next
    """)
    assert await table.hp("Cole", "Pip", "Ghoul 3", "Large spider") == [17, 10, 0, 0]
    # The ruling on the poison is two taps more.
    assert tap.spent() == {"GM": 3 + 2, "Ann": 2, "Bo": 1, "Cy": 4, "Di": 1 + 3, "Ed": 3}


async def test_a_party_beats_bandits_and_ghouls_with_one_typed_command(table, tap):
    started = await table("GM /targetac start")
    assert "press Join" in started.public
    await the_muster(table, tap)
    await the_ambush(table, tap)
    await the_bandits_sleep(table, tap)
    await the_leader_aims(table, tap)
    await the_leader_falls(table, tap)
    await the_ghouls(table, tap)
    ended = await tap("GM pick End the fight\nGM pick End the fight now")
    assert "XP" in ended.private
    seen_by_a_player = text_of(table.history("Ed"))
    for secret in ("Needed", "orale", "XP", "HD ", "paralyzation", "/22"):
        assert secret not in seen_by_a_player


async def test_part_of_a_group_and_its_leader_announce_on_one_card(targetac):
    seen = await targetac("""
        GM /targetac foe name:Orc count:4 ac:6 hd:1 hp:5 damage:1d6
        GM press GM screen
        GM pick Ogre; Orc 1; Orc 3
        GM pick Announce a called shot
    """)
    assert "Ogre and Orc 1, 3 announce a called shot" in seen.public
    assert seen.public.count("−1 initiative") == 1


async def test_the_screen_surprises_on_the_rolls_that_the_gm_picks(targetac, tap):
    seen = await tap("""
        GM press GM screen
        GM pick Surprise, with other chances
        GM fill foes:1-4 | 3 4
    """)
    assert "The foes are surprised for 4 segments" in seen.public


@pytest.mark.parametrize(
    ("ending", "outcomes"),
    [
        ("Bo press Roll save | 2", ["failed"]),
        ("Bo press Roll save | 10 19 3", ["saved", "part"]),
        ("Bo press Done | 10 19 3", ["saved", "part"]),
    ],
)
async def test_a_shot_declared_by_taps_waits_for_the_save_that_might_stop_it(
    targetac, tap, ending, outcomes
):
    await targetac("GM /targetac foe name:Ghoul hd:2 hp:9 damage:1d6 special:paralysis")
    await tap("""
        Bo press Attack
        Bo pick Ogre
        Bo press Aim at head
        GM press Roll initiative | 2 5
        GM press Foes attack | 2  19 1
        Ann press Done
    """)
    before = len(await targetac.blows())
    await tap(ending)
    assert [blow["outcome"] for blow in (await targetac.blows())[before:]] == outcomes


@pytest.mark.parametrize(
    ("targets", "headline"),
    [
        ("Wight", "2 of 2 hit, to no effect"),
        ("Wight, Ogre", "2 of 2 hit (1 to no effect), 4 damage"),
    ],
)
async def test_a_group_card_tells_a_blow_with_no_effect_from_a_wound(targetac, targets, headline):
    await targetac("""
        GM /targetac foe name:Wight ac:5 hd:4 hp:20 damage:1d4 special:+1 weapon to hit
        GM /targetac foe name:Guard count:2 ac:5 hd:1 hp:5 damage:4 side:party
    """)
    seen = await targetac(f"GM /attack attacker:Guards target:{targets} dice:19 19")
    assert headline in seen.public


async def test_a_typed_shot_is_not_rolled_before_the_save_that_paralyses_its_maker(targetac, tap):
    await targetac("""
        GM /targetac foe name:Ghoul hd:2 hp:9 damage:1d6 special:paralysis
        Bo /calledshot target:Ogre part:head
    """)
    await tap("""
        GM press Roll initiative | 2 5
        GM press Foes attack | 2  19 1
        Ann press Done
        Bo press Roll save | 2
    """)
    assert [blow["outcome"] for blow in await targetac.blows()] == ["miss", "hit", "failed"]
