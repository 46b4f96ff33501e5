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


async def test_a_blow_that_a_fix_rolls_belongs_to_its_own_count(table):
    await table("""
        GM /killshot start
        GM /killshot foe name:Maul ac:5 hd:16 hp:90 damage:1d8/1d2
        Ann /killshot pc name:Mirel class:magic-user level:5 ac:9 hp:30
        Bo /killshot pc name:Cole class:fighter level:5 ac:9 hp:30
        GM /hp who:Mirel change:-29
        GM /fight initiative dice:1 6
        GM /fight effect who:Mirel name:asleep
        GM /attack attacker:Maul target:Mirel
    """)
    assert "count 1" in table.tracker
    # A sleeper is hit with no roll, so the second blow is sure to fell her.
    await table("GM /fight fix blow:1 ruling:no effect")
    mirel = await table.combatant("Mirel")
    assert mirel.hp == 1 - 2
    assert mirel.this_round.hurt_early


async def test_a_routine_that_is_fixed_to_a_called_shot_keeps_its_order(table):
    await table("""
        GM /targetac start
        GM /targetac foe name:Brute ac:5 hd:6 hp:3 damage:1-4
        Ann /targetac pc name:Hal class:fighter level:5 ac:5 hp:38 damage:1d4/1d4/1d4
        GM /fight initiative dice:6 1
        GM /attack attacker:Hal target:Brute dice:19 4
        GM /fight fix part:head
    """)
    assert await targets(table) == []
    await table("GM /targetac set target:Brute part:head ac:3")
    assert [(b["part"], b["rolls"]) for b in await table.blows()] == [("head", [19, 4])]


async def test_undoing_a_spell_that_was_let_off_anyway_gives_no_turn(spoiled):
    await spoiled(f"GM press {ANYWAY}")
    await undo_the_last_result(spoiled, "power")
    assert (await spoiled.combatant("Mirel")).this_round.done


@pytest.fixture
async def duel(table):
    await table("""
        GM /killshot start
        GM /killshot foe name:Grunt ac:5 hd:16 hp:90 damage:2-4 count:2
        Ann /killshot pc name:Ida class:fighter level:5 ac:10 hp:90
    """)
    return table


@pytest.mark.parametrize(
    "opening",
    [
        "GM /fight initiative dice:1 6",
        "GM /fight surprise dice:2 6",
        "GM /fight options rounds:False",
    ],
)
async def test_undoing_the_foes_attack_by_its_entry_gives_them_their_turn_back(duel, opening):
    await duel(f"{opening}\nGM press Foes attack")
    first = (await duel.blows())[0]["n"]
    assert "(the first of 2)" in (await duel(f"GM /undo entry:{first}")).public
    await duel("GM /attack attacker:Grunt 1 target:Ida\nGM press Foes attack")
    blows = await duel.blows()
    assert [blow["actor"] for blow in blows] == ["Grunt 1", "Grunt 2"]
    assert not any(blow["marks"] for blow in blows)


@pytest.mark.parametrize("segments", ["6 2", "6 1"])
@pytest.mark.parametrize("change", ["/fight fix bonus:1", "/undo"])
async def test_a_past_surprise_segment_is_as_closed_as_a_past_round(duel, segments, change):
    await duel(f"GM /fight surprise dice:{segments}\nAnn /attack target:Grunt 1\nGM /fight next")
    (blow,) = await duel.blows()
    assert "surprise segment" in await duel.refuses(f"GM {change} entry:{blow['n']}")
