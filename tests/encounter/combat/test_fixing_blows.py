import pytest

from bot.terminal.practice import forms

WIGHT = "GM /killshot foe name:Shade ac:5 hd:4 hp:30 special:+1 or better weapon to hit"
GHOULS = "GM /killshot foe name:Gnasher count:2 ac:6 hd:2 hp:9 damage:1-3/1-6"


async def hp(table, name):
    return (await table.sheet(name))["hp"]


async def test_another_weapon_keeps_the_d20_and_dice_of_the_same_size(killshot):
    await killshot("""
        Ann /killshot weapon name:axe damage:1d8+5
        Ann /killshot weapon name:club damage:1d6
        Ann /killshot weapon name:needle damage:1d2
        Ann /attack weapon:club dice:15 6
        GM /fight fix weapon:needle
    """)
    d20, damage = (await killshot.blows())[-1]["rolls"]
    assert d20 == 15
    assert damage in (1, 2)
    await killshot("""
        Bo /killshot weapon name:flail damage:1d6+4
        Bo /killshot weapon name:stick damage:1d6
        Bo /attack weapon:stick dice:19 5
        GM press Fix
        fill weapon:flail
    """)
    assert await killshot.last_blow() == ("hit", 9)


async def test_another_part_and_difficulty_use_the_same_d20(killshot):
    # Brenna needs 10 on the die for the Ogre: 14 at −4, and 16 at −6.
    await killshot("Ann /calledshot part:arm dice:15 1\nGM press Fix\nfill part:leg")
    assert (await killshot.blows())[-1]["part"] == "leg"
    await killshot("GM press Fix\nfill difficulty:-6")
    assert await killshot.last_blow() == ("miss", 0)
    await killshot("GM /fight fix part:none")
    assert await killshot.last_blow() == ("hit", 3)
    assert "no difficulty" in await killshot.refuses("GM /fight fix difficulty:-8")


async def test_a_foes_difficulty_stays_the_gms(killshot):
    await killshot("GM /calledshot attacker:Ogre target:Cole part:arm dice:3")
    seen = await killshot("GM /fight fix difficulty:-8")
    assert "Difficulty" in seen.private
    assert "Difficulty" not in seen.public


async def test_a_blow_counts_as_magic_once_and_the_ruling_can_be_withdrawn(killshot):
    await killshot(f"{WIGHT}\nAnn /attack target:Shade dice:15 6")
    assert await hp(killshot, "Shade") == 30
    await killshot("GM press Fix\nfill ruling:it counts as magic")
    assert await hp(killshot, "Shade") == 22
    await killshot("GM /fight fix bonus:1")
    assert await hp(killshot, "Shade") == 22
    await killshot("Ann /attack target:Shade dice:15 6\nGM /fight fix ruling:magic")
    assert await hp(killshot, "Shade") == 14
    await killshot("GM press Fix\nfill ruling:as the rules say")
    assert await hp(killshot, "Shade") == 22


async def test_no_effect_takes_back_a_kill(killshot):
    await killshot("Ann /calledshot part:head dice:19 8 1")
    assert (await killshot.last_blow())[0] == "killed"
    await killshot("GM /fight fix ruling:no effect")
    assert await killshot.last_blow() == ("blocked", 0)
    assert await hp(killshot, "Ogre") == 30


async def test_tri_stat_can_rule_no_effect_but_has_no_magic(tristat):
    await tristat("Ann /attack dice:2")
    assert await hp(tristat, "Thug") < 100
    assert "no effect or" in await tristat.refuses("GM /fight fix ruling:magic")
    await tristat("GM press Fix\nfill ruling:no effect")
    assert await hp(tristat, "Thug") == 100


@pytest.fixture
async def mobbed(killshot):
    """Four blows hit Brenna, for 1, 2, 3 and 4."""
    await killshot(f"{GHOULS}\nGM /attack attacker:Gnashers target:Brenna dice:19 1 19 2 19 3 19 4")
    assert await hp(killshot, "Brenna") == 28
    return killshot


async def test_one_blow_of_a_group_is_fixed_and_the_others_stand(mobbed):
    seen = await mobbed("GM press Fix\nfill blow:Gnasher 2 at Brenna, blow 2 target:Cole")
    assert "Was: Gnasher 2 hits Brenna: 4 damage" in seen.public
    assert [await hp(mobbed, name) for name in ("Brenna", "Cole")] == [32, 20]
    await mobbed("GM /fight fix blow:Gnasher 1 ruling:no effect")
    assert [await hp(mobbed, name) for name in ("Brenna", "Cole")] == [35, 20]


async def test_fix_says_what_it_cannot_do(mobbed):
    assert "one blow" in await mobbed.refuses("GM /fight fix part:head")
    assert "only the blows of" in await mobbed.refuses("GM /fight fix blow:Ogre bonus:1")
    assert "from 1 to 4" in await mobbed.refuses("GM /fight fix blow:5 bonus:1")
    await mobbed("""
        GM /undo
        GM /killshot weapon who:Gnashers name:club damage:1d6
        GM /killshot weapon who:Gnashers name:claws damage:1-3/1-3
        GM /attack attacker:Gnasher 1 target:Cole weapon:claws
    """)
    assert "number of blows" in await mobbed.refuses("GM /fight fix weapon:club")
    await mobbed("GM /save who:Ogre vs:poison")
    assert "not an attack" in await mobbed.refuses("GM /fight fix weapon:club")


async def test_only_the_gm_is_offered_a_results_blows(mobbed):
    assert len(await mobbed.offered("GM", "fight fix", "blow")) == 4
    assert await mobbed.offered("Ann", "fight fix", "blow") == []


async def test_one_blow_of_foes_attack_is_fixed(killshot):
    await killshot("""
        GM /fight remove who:Ogre
        GM /killshot foe name:Brute count:2 ac:6 thac0:1 hp:9 damage:3
        GM /fight initiative dice:1 6
        GM press Foes attack
    """)
    before = [(blow["rolls"], blow["damage"]) for blow in await killshot.blows()]
    assert [damage for _, damage in before] == [3, 3]
    await killshot("GM press Fix\nfill blow:Brute 2 ruling:no effect")
    after = [(blow["rolls"], blow["damage"]) for blow in await killshot.blows()]
    assert after == [before[0], (before[1][0], 0)]


async def test_the_form_fits_a_hundred_attackers_with_long_names(killshot):
    name = "G" * 55
    await killshot(f"""
        GM /killshot foe name:{name} count:100 ac:6 hd:1 hp:4 damage:1-2
        GM /hp who:Brenna change:=38
        GM /killshot pc name:Wall class:fighter ac:-10 hp:999
        GM /attack attacker:{name} 1-100 target:Wall
    """)
    assert len(forms.boxes_of((await killshot("GM press Fix")).result)) == 5
    assert f"{name} 77 at Wall" in (await killshot(f"fill blow:{name} 77 bonus:9")).public


async def test_a_called_shot_with_several_weapons_shares_a_menu(targetac):
    await targetac("""
        Ann /targetac weapon name:axe damage:1d8+5
        Ann /targetac weapon name:pick damage:1d8
        Ann /calledshot
        GM /fight initiative dice:6 1
        Ann /calledshot part:head weapon:pick dice:19 4
        GM press Fix
        fill ruling:axe; it counts as magic
    """)
    assert await targetac.last_blow() == ("part", 9)


async def test_what_follows_a_blow_keeps_its_dice_when_the_target_changes(table):
    await table("""
        GM /killshot start foes:owlbear
        Ann /killshot pc name:Fay class:fighter level:5 ac:3 hp:60
        Bo /killshot pc name:Gus class:fighter level:5 ac:3 hp:60
        GM /attack attacker:Owlbear target:Fay dice:19 4 2 2 16
    """)
    await table("GM /fight fix target:Gus")
    assert await table.hp("Fay", "Gus") == [60, 60 - 4 - 16]
    await table("GM /fight fix target:Fay")
    assert await table.hp("Fay", "Gus") == [60 - 4 - 16, 60]


async def test_a_spell_at_several_is_not_asked_which_one_target_replaces_them(table):
    await table("""
        GM /killshot start foes:3 goblins, 3 orcs
        Ann /killshot pc name:Ivy class:magic-user level:5 ac:8 hp:16
        GM /fight initiative dice:6 1
        Ann /cast spell:sleep target:orcs
    """)
    assert "reached several" in await table.refuses("GM /fight fix target:goblins")
