"""A fix or an undo gives back the spell or the blows that the old result had cost."""

import pytest

ANYWAY = "Let it go off anyway"


@pytest.fixture
async def spoiled(table):
    """Ogre 1's hit on count 6 has spoiled the fireball that Mirel had for count 1."""
    await table("""
        GM /killshot start foes:2 ogres, 3 goblins
        Ann /killshot pc name:Mirel class:magic-user level:7 ac:9 hp:60
        Bo /killshot pc name:Cole class:fighter level:7 ac:9 hp:60
        Ann /cast spell:fireball target:goblins
        GM /fight initiative dice:1 6
    """)
    assert "is spoiled" in (await table("GM /attack attacker:Ogre 1 target:Mirel dice:10 4")).public
    return table


async def goblins_live(table):
    return not any(c.dead for c in (await table.state()).combatants)


async def undo_the_last_result(table, kind):
    entry = [e["n"] for e in (await table.log())["entries"] if e["kind"] == kind][-1]
    return await table(f"GM /undo entry:{entry}")


@pytest.mark.parametrize("how", ["bonus:-8", "target:Cole", ""])
async def test_a_spell_that_is_no_longer_spoiled_waits_for_its_count(spoiled, how):
    await (spoiled(f"GM /fight fix {how}") if how else undo_the_last_result(spoiled, "attack"))
    assert await goblins_live(spoiled)
    assert "count 6" in spoiled.tracker
    assert "casting fireball" in spoiled.tracker
    # Half of 7d6 is at least 3, so a goblin may live, but not unhurt.
    await spoiled("GM /fight next")
    assert "unhurt" not in spoiled.tracker.partition("Goblin")[2].partition("\n")[0]


async def test_it_can_be_spoiled_again_before_then(spoiled):
    await spoiled("GM /fight fix bonus:-8")
    seen = await spoiled("GM /attack attacker:Ogre 2 target:Mirel dice:19 4")
    assert "is spoiled" in seen.public
    await spoiled("GM /fight next")
    assert await goblins_live(spoiled)


async def test_it_goes_off_once_if_its_count_has_come_meanwhile(spoiled):
    await spoiled("GM /fight next")
    seen = await spoiled("GM /fight fix bonus:-8")
    assert seen.public.count("Mirel's fireball on") == 1
    assert "casting" not in spoiled.tracker


async def test_undoing_a_spell_that_was_let_off_offers_that_again(spoiled):
    await spoiled(f"GM press {ANYWAY}\nGM /undo")
    assert await goblins_live(spoiled)
    assert "Mirel's fireball on" in (await spoiled(f"GM press {ANYWAY}")).public


@pytest.mark.parametrize("waits", [True, False])
async def test_undoing_a_spells_result_gives_its_caster_the_turn_back(table, waits):
    lines = ["Ann /cast spell:fireball target:Ogre 1", "GM /fight initiative dice:5 2"]
    await table("""
        GM /killshot start foes:2 ogres (hp 99, 99)
        Ann /killshot pc name:Mirel class:magic-user level:7 hp:30
    """)
    await table("\n".join(lines if waits else lines[::-1]))
    assert "count 2" in table.tracker
    seen = await undo_the_last_result(table, "power")
    assert "Your turn" in seen.public
    assert "count 5" in table.tracker
    assert await table.hp("Ogre 1", "Ogre 2") == [99, 99]
    assert "Restored, entry" in (await table("GM /undo")).public
    assert (await table.hit_points())["Ogre 1"] < 99


@pytest.fixture
async def felled(table):
    """The first of the Troll's three blows has felled Weak."""
    await table("""
        GM /killshot start foes:troll
        Ann /killshot pc name:Weak class:fighter level:1 ac:3 hp:5
        Bo /killshot pc name:Tank class:fighter level:5 ac:3 hp:60
        GM /fight initiative dice:1 6
    """)
    seen = await table("GM /attack attacker:Troll target:Weak dice:19 4")
    assert "2 blows held back" in seen.public
    return table


async def targets(table):
    return [blow["target"] for blow in await table.blows()]


@pytest.mark.parametrize("blow", ["", "blow:Troll"])
async def test_the_blows_that_were_held_back_move_with_a_fix(felled, blow):
    await felled(f"GM /fight fix target:Tank {blow}")
    assert await targets(felled) == ["Tank"] * 3
    assert (await felled.blows())[0]["rolls"] == [19, 4]


@pytest.mark.parametrize(("how", "first"), [("bonus:-30", "Weak"), ("target:Tank blow:1", "Tank")])
async def test_they_are_struck_once_their_target_no_longer_falls(felled, how, first):
    await felled(f"GM /fight fix {how}")
    # The second may fell Weak in its turn.
    assert (await targets(felled))[:2] == [first, "Weak"]


async def test_they_stay_held_back_while_the_target_still_falls(felled):
    assert "2 blows held back" in (await felled("GM /fight fix bonus:1")).public
    await felled("GM /fight fix target:Tank")
    assert await targets(felled) == ["Tank"] * 3


async def test_last_rounds_fix_button_is_refused_before_its_form(felled):
    await felled("GM /fight next")
    assert "only this round's" in await felled.refuses("GM press Fix")
