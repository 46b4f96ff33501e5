"""Whom a group, an area or a spare blow reaches, when some of them lie on the ground."""

import pytest


@pytest.fixture
async def trolls(table):
    await table("""
        GM /killshot start foes:2 trolls (hp 99, 99)
        Ann /killshot pc name:Mirel class:magic-user level:7 hp:30
        Bo /killshot pc name:Cole class:cleric level:5 hp:30
        GM /hp who:Troll 1 change:-99
        GM /hp who:Cole change:-32
        GM /fight initiative dice:6 1
    """)
    return table


@pytest.mark.parametrize("target", ["", "target:trolls", "target:foes"])
@pytest.mark.parametrize("is_alone", [False, True])
async def test_a_fireball_burns_a_troll_that_would_rise_again(trolls, target, is_alone):
    if is_alone:
        await trolls("GM /fight edit who:Troll 2 field:fled value:yes")
    await trolls(f"Ann /cast spell:fireball {target}")
    assert (await trolls.combatant("Troll 1")).dead


async def test_harm_to_a_side_spares_a_character_who_is_down(trolls):
    await trolls("GM /hp who:party change:-10")
    assert await trolls.hp("Mirel", "Cole") == [20, -2]


async def test_spare_blows_go_to_those_who_are_awake_before_any_sleeper(table):
    await table("""
        GM /killshot start
        GM /killshot foe name:Kobold count:6 ac:10 hd:1-1 hp:1 damage:1d4
        Ann /killshot pc name:Ada class:fighter level:3 hp:70 thac0:1
        GM /fight effect who:Kobold 1-3 name:asleep
        GM /fight initiative dice:6 1
        GM /attack attacker:Ada target:Kobold 4 dice:19 4
        Ann press Same target
    """)
    targets = [blow["target"] for blow in await table.blows()]
    assert len(targets) == 3
    assert set(targets) <= {"Kobold 4", "Kobold 5", "Kobold 6"}


async def test_same_target_passes_over_the_prisoner_whom_they_have_just_bound(table):
    await table("""
        GM /killshot start foes:3 goblins
        Ann /killshot pc name:Al class:cleric level:5 ac:2 hp:33 weapon:mace
        GM /fight effect who:Goblin 1 name:asleep
        GM /fight initiative dice:6 1
        GM /bind attacker:Al target:Goblin 1
        GM /fight next
        GM /fight initiative dice:6 1
        Ann press Same target
    """)
    assert (await table.blows())[-1]["target"] == "Goblin 2"


async def test_the_panel_opens_on_a_foe_who_is_awake(table):
    await table("""
        GM /killshot start foes:3 goblins
        Ann /killshot pc name:Al class:cleric level:5 ac:2 hp:33 weapon:mace
        GM /fight effect who:Goblin 1-2 name:asleep
        GM /fight initiative dice:6 1
        Ann press Attack
        Ann press Plain attack
    """)
    assert (await table.blows())[-1]["target"] == "Goblin 3"


async def test_oil_can_be_thrown_at_a_fallen_troll(trolls):
    await trolls("""
        GM /fight edit who:Troll 2 field:fled value:yes
        GM /fight options rounds:False
        Ann press Other…
        Ann pick Throw flaming oil
        Ann press Throw
        GM /fight fix bonus:30
    """)
    entry = [e for e in (await trolls.log())["entries"] if e["actor"] == "Mirel" and e["rolls"]]
    # Only a natural 1 can miss now.
    assert (await trolls.combatant("Troll 1")).dead == (entry[0]["rolls"][0] != 1)


@pytest.mark.parametrize("change", ["=-8", "-107"])
async def test_a_troll_below_0_is_down_and_its_sheet_says_how_far(trolls, change):
    await trolls(f"GM /hp who:Troll 2 change:{change}")
    assert not (await trolls.combatant("Troll 2")).dead
    assert "8 below 0" in (await trolls("GM /fight sheet who:Troll 2")).private
    assert "below 0" not in (await trolls("Ann /fight sheet who:Troll 2")).text
