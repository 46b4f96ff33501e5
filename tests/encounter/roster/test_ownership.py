"""A remembered character belongs to its player, and what is remembered is not lost."""

import discord
import pytest

from bot.ui.hosting.housekeeping import SECONDS_BETWEEN_ROUNDS
from tests.driver import KIRA, text_of


@pytest.fixture
async def two_channels(killshot):
    """`go` moves everyone between the first channel, 0, and others."""
    sim = killshot.sim
    channels = {0: sim.channel}

    def go(number):
        if number not in channels:
            channels[number] = sim.guild.create_text_channel(f"table-{number}")
        sim.channel = channels[number]

    killshot.go = go
    return killshot


async def remembered(table, who, name):
    """THAC0, hit points and maximum, as the character comes to a new table."""
    table.go(object())
    await table(f"Cy /killshot start\n{who} /killshot pc name:{name}")
    sheet = await table.sheet(name)
    return sheet["thac0"], sheet["hp"], sheet["max_hp"]


async def names_here(table):
    return [c.name for c in (await table.state()).combatants]


async def late_posts(table):
    """What the channel has, once the bot's next round of catching up is over."""
    await table.sim.env.advance_time(SECONDS_BETWEEN_ROUNDS + 1)
    return text_of(table.history("GM"))


def manager(table, name):
    role = table.sim.guild.create_role("boss", permissions=discord.Permissions(manage_guild=True))
    user = table.sim.env.create_user(name)
    table.sim.people[name.lower()] = table.sim.guild.add_member(user, roles=[role])


@pytest.fixture
async def eves(two_channels):
    """Eve's own fight, while Ann's Brenna is between fights."""
    await two_channels("GM /fight end")
    two_channels.go(1)
    await two_channels("Eve /killshot start")
    return two_channels


# Accepting a GM.


@pytest.mark.parametrize(
    "script",
    [
        "Eve /killshot pc name:Brenna",
        "Eve /killshot pc name:Brenna class:thief level:1 hp:4 player:Ann",
        "Eve /fight gm user:GM\nEve /killshot pc name:Brenna",
    ],
)
async def test_a_stranger_only_asks_for_a_character(eves, script):
    seen = await eves(script)
    assert "for their player to say" in seen.public
    assert seen.pinged == ["Ann"]
    assert await names_here(eves) == []
    await eves.refuses("Eve /fight edit who:Brenna field:level value:1")
    await eves.refuses("Eve /save who:Brenna vs:poison")
    for who in ("Eve", "Bo"):
        assert "not your character" in await eves.refuses(f"{who} press Accept this GM for Brenna")
    assert await remembered(eves, "Ann", "Brenna") == (16, 38, 38)


async def test_a_strangers_namesake_is_their_own_and_cannot_be_passed_off(eves):
    await eves("Eve /killshot pc name:Brenna class:thief level:1 hp:4")
    assert "of their own" in await eves.refuses("Eve /killshot pc name:Brenna player:Ann")
    await eves("Eve /hp who:Brenna change:-99")
    assert await remembered(eves, "Ann", "Brenna") == (16, 38, 38)


async def test_a_tap_that_says_so_accepts_the_gm_for_good(eves):
    await eves("""
        Eve /killshot pc name:Brenna
        Ann press Accept this GM for Brenna
        Eve /hp who:Brenna change:-9
    """)
    assert "already" in await eves.refuses("Ann press Accept this GM for Brenna")
    await eves("Eve /fight end\nEve /killshot start\nEve press Bring them back")
    await eves("Eve /hp who:Brenna change:-1")
    assert await remembered(eves, "Ann", "Brenna") == (16, 28, 38)


async def test_a_new_gm_who_brings_the_party_back_asks_its_players(two_channels):
    seen = await two_channels("""
        GM /hp who:Brenna change:-9
        GM /fight end
        Eve /killshot start
        Eve press Bring them back rested
    """)
    assert sorted(seen.pinged) == ["Ann", "Bo"]
    assert await names_here(two_channels) == []
    await two_channels("Ann press Accept this GM for Brenna")
    assert await names_here(two_channels) == ["Brenna"]
    assert (await two_channels.sheet("Brenna"))["hp"] == 38


async def test_undoing_a_join_takes_back_the_acceptance_and_the_changes(eves):
    await eves("Ann /killshot pc name:Brenna level:1\nAnn /undo\nEve /killshot pc name:Brenna")
    assert await names_here(eves) == []
    assert await remembered(eves, "Ann", "Brenna") == (16, 38, 38)


@pytest.mark.parametrize("naming", ["GM /fight gm user:Max", "Max /fight gm user:Max"])
async def test_a_co_gm_or_a_manager_is_accepted_for_that_fight_only(two_channels, naming):
    manager(two_channels, "Max")
    await two_channels(f"""
        GM /fight end
        GM /killshot start
        {naming}
        Max press Bring them back
        Max /hp who:Brenna change:-9
        Ann /hp who:Brenna change:+1
        Max /fight end
        Max /killshot start
        Max press Bring them back
    """)
    assert await names_here(two_channels) == []
    assert await remembered(two_channels, "Ann", "Brenna") == (16, 30, 38)


async def test_the_sheet_lists_who_is_accepted_and_withdraws(eves):
    seen = await eves(
        "Ann /killshot pc name:Brenna\nEve /hp who:Brenna change:-9\nAnn /fight sheet"
    )
    gm, eve = (eves.sim.person(name).id for name in ("GM", "Eve"))
    assert f"GM 1: <@{gm}>, for Brenna\nGM 2: <@{eve}>, for Brenna" in seen.messages[-1].content
    await eves("Ann press Withdraw from GM 2")
    assert "Brenna has left this fight" in await late_posts(eves)
    await eves("Eve /undo\nEve /undo\nEve /killshot pc name:Brenna")
    assert await names_here(eves) == []
    assert await remembered(eves, "Ann", "Brenna") == (16, 29, 38)


async def test_a_player_withdraws_with_no_fight_running(killshot):
    await killshot("GM /fight end\nAnn /fight sheet\nAnn press Withdraw from GM 1")
    await killshot("GM /killshot start\nGM press Bring them back")
    assert await names_here(killshot) == ["Cole"]


async def test_undoing_a_removal_does_not_undo_a_withdrawal(killshot):
    await killshot("GM /fight remove who:Brenna\nAnn /fight sheet\nAnn press Withdraw from GM 1")
    assert "Brenna has moved on" in (await killshot("GM /undo")).public
    assert await names_here(killshot) == ["Cole", "Ogre"]


async def test_a_waiting_save_is_rolled_before_a_withdrawal(killshot):
    await killshot("GM /save who:Brenna vs:breath damage:8\nAnn /fight sheet")
    assert "save to roll" in await killshot.refuses("Ann press Withdraw from GM 1")
    await killshot("Ann press Roll save\nAnn press Withdraw from GM 1")
    assert await names_here(killshot) == ["Cole", "Ogre"]


# One fight at a time.


async def test_joining_another_fight_leaves_the_first(two_channels):
    await two_channels("GM /fight effect who:Brenna name:burning per_round:-1d6 rounds:30")
    two_channels.go(1)
    seen = await two_channels("Gus /killshot start\nAnn /killshot pc name:Brenna level:7")
    assert "has left another fight" in seen.public
    two_channels.go(0)
    assert "Brenna has left this fight" in await late_posts(two_channels)
    assert "has left" in await two_channels.refuses("GM /hp who:Brenna change:-1")
    await two_channels("""
        GM /hp who:party change:-1
        GM /fight initiative dice:3 3
        GM /fight next
        GM /fight show
    """)
    assert "Left the fight" in two_channels.tracker
    while not (await two_channels.step("GM /undo")).refused:
        pass
    assert await remembered(two_channels, "Ann", "Brenna") == (14, 38, 38)


async def test_a_night_under_a_second_gm_is_kept(two_channels):
    two_channels.go(1)
    await two_channels("Gus /killshot start\nGus /killshot pc name:Brenna")
    two_channels.go(0)
    await two_channels("GM /hp who:Brenna change:-1")
    two_channels.go(1)
    await two_channels("""
        Ann press Accept this GM for Brenna
        Gus /hp who:Brenna change:-20
        Ann /killshot weapon name:bow damage:1d6
    """)
    assert await remembered(two_channels, "Ann", "Brenna") == (16, 17, 38)
    assert "bow" in (await two_channels("Ann /fight sheet")).private


async def test_only_her_player_takes_her_out_of_another_gms_fight(two_channels):
    two_channels.go(1)
    await two_channels("Gus /killshot start\nAnn /killshot pc name:Brenna")
    two_channels.go(0)
    assert (await two_channels("GM /killshot pc name:Brenna")).pinged == ["Ann"]
    assert "Brenna" not in await names_here(two_channels)
    two_channels.go(1)
    await two_channels("Gus /fight end")
    two_channels.go(0)
    await two_channels("GM /killshot pc name:Brenna")
    assert "Brenna" in await names_here(two_channels)
    assert "Left the fight" not in two_channels.tracker


async def test_a_gm_moves_a_whole_party_between_their_own_fights(two_channels):
    await two_channels("GM /fight end")
    two_channels.go(1)
    await two_channels("GM /killshot start\nGM /killshot pc name:Brenna\nGM /killshot pc name:Cole")
    two_channels.go(0)
    await two_channels("GM /killshot start\nGM press Bring them back\nGM /hp who:Brenna change:-9")
    two_channels.go(1)
    assert "Brenna and Cole have left this fight" in await late_posts(two_channels)
    assert await remembered(two_channels, "Ann", "Brenna") == (16, 29, 38)


async def test_one_who_left_is_still_of_last_times_party(two_channels):
    await remembered(two_channels, "Ann", "Brenna")
    await two_channels("Cy /fight end")
    two_channels.go(0)
    await two_channels("GM /fight end\nGM /killshot start\nGM press Bring them back")
    assert await names_here(two_channels) == ["Cole", "Brenna"]


async def test_leaving_is_no_way_out_of_a_save(two_channels):
    await two_channels("GM /save who:Brenna vs:breath damage:8")
    two_channels.go(1)
    await two_channels("Gus /killshot start")
    assert "save to roll" in await two_channels.refuses("Ann /killshot pc name:Brenna")
    await two_channels("Ann press Roll that save")
    assert (await remembered(two_channels, "Ann", "Brenna"))[1] in (30, 34)


async def test_what_waits_on_one_who_leaves_lapses(targetac):
    await targetac("""
        GM /targetac set target:Brenna part:head ac:1
        Ann /calledshot target:Ogre part:head
        GM /calledshot attacker:Ogre target:Brenna part:head
    """)
    assert len((await targetac.state()).pending) == 2
    first = targetac.sim.channel
    targetac.sim.channel = targetac.sim.guild.create_text_channel("second")
    await targetac("Gus /targetac start\nAnn /targetac pc name:Brenna")
    targetac.sim.channel = first
    assert (await targetac.state()).pending == []
    await targetac("GM /undo\nGM /fight show")
    assert (await targetac.state()).pending == []


async def test_a_blow_at_one_who_has_left_cannot_be_fixed_or_undone_on_her(two_channels):
    await two_channels("GM /attack attacker:Ogre target:Brenna dice:19 7")
    assert await remembered(two_channels, "Ann", "Brenna") == (16, 31, 38)
    two_channels.go(0)
    assert "has left" in await two_channels.refuses("GM /fight fix bonus:-20")
    assert "Brenna has moved on" in (await two_channels("GM /undo")).public
    assert await remembered(two_channels, "Ann", "Brenna") == (16, 31, 38)


async def test_undoing_a_removal_does_not_bring_back_one_who_has_moved_on(two_channels):
    await two_channels("GM /fight remove who:Brenna")
    await remembered(two_channels, "Ann", "Brenna")
    two_channels.go(0)
    assert "Brenna has moved on" in (await two_channels("GM /undo")).public
    assert await names_here(two_channels) == ["Cole", "Ogre"]


@pytest.mark.parametrize(
    "script",
    [
        "GM /fight edit who:Brenna field:name value:Zed\nAnn /forgetme character:Zed",
        "GM /fight remove who:Brenna\nAnn /forgetme character:Brenna",
        "GM /hp who:Brenna change:-1\nAnn /forgetme\nAnn press Delete my data",
    ],
)
async def test_undo_brings_back_no_character_after_forgetme(killshot, script):
    await killshot(f"{script}\nGM /undo")
    assert await killshot.offered("Ann", "forgetme", "character") == []


async def test_naming_a_character_deleted_in_mid_fight_has_her_remembered_again(two_channels):
    await two_channels("Ann /forgetme character:Brenna\nAnn /killshot pc name:Brenna level:7")
    assert await remembered(two_channels, "Ann", "Brenna") == (14, 38, 38)


async def test_an_absent_players_character_is_lent_and_stays_hers(two_channels):
    seen = await two_channels("GM /killshot pc name:Brenna player:Bo")
    assert "Lent for this fight" in seen.public
    await two_channels("Bo /hp who:Brenna change:-9\nBo /killshot pc name:Brenna")
    assert await two_channels.offered("Bo", "forgetme", "character") == ["Cole"]
    await two_channels("Ann /killshot pc name:Brenna\nAnn /hp who:Brenna change:+1")
    assert await remembered(two_channels, "Ann", "Brenna") == (16, 30, 38)


# The GM's, until a player takes it.


@pytest.fixture
async def vex(two_channels, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,Class,Level,HP\nVex,thief,7,31\n")
    await two_channels(f"GM /fight import file:{file} into:party")
    two_channels.csv = file
    return two_channels


async def test_an_import_is_claimed_at_its_table_and_undo_gives_it_back(vex):
    await vex("Cy /killshot pc name:Vex")
    assert await vex.offered("GM", "forgetme", "character") == []
    await vex("GM /undo")
    assert await vex.offered("Cy", "forgetme", "character") == []
    assert await vex.offered("GM", "forgetme", "character") == ["Vex"]


@pytest.mark.parametrize("ending", ["GM /fight show", "GM /fight end"])
@pytest.mark.parametrize(
    "claim", ["Eve /killshot pc name:Vex player:Eve", "Cy /killshot pc name:Vex"]
)
async def test_a_claim_from_another_table_asks_the_importer(vex, ending, claim):
    who = claim.split()[0]
    await vex(ending)
    vex.go(1)
    assert (await vex(f"Eve /killshot start\n{claim}")).pinged == ["GM"]
    await vex.refuses(f"{who} /forgetme character:Vex")
    await vex.refuses(f"{who} press Hand over Vex")
    await vex(f"GM press Hand over Vex\n{who} /hp who:Vex change:-1")
    assert await vex.offered("GM", "forgetme", "character") == []
    assert (await remembered(vex, who, "Vex"))[1:] == (30, 31)


async def test_an_import_updates_no_character_who_is_in_anothers_fight(vex):
    await vex("Cy /killshot pc name:Vex level:8 hp:40")
    vex.go(1)
    await vex("Gus /killshot start\nCy /killshot pc name:Vex")
    vex.go(0)
    assert (await vex(f"GM /fight import file:{vex.csv} into:party")).pinged == ["Cy"]
    assert (await remembered(vex, "Cy", "Vex"))[1:] == (40, 40)


async def test_a_players_own_takes_the_place_of_an_import_of_that_name(eves, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,Class,Level,HP\nBrenna,thief,1,4\n")
    await eves(f"Eve /fight import file:{file} into:party\nAnn press Join\nAnn press Brenna")
    assert await names_here(eves) == ["Brenna"]
    await eves("Eve /hp who:Brenna change:-9")
    assert await remembered(eves, "Ann", "Brenna") == (16, 29, 38)


async def test_a_given_character_is_taken_by_acting_and_not_by_a_tap_on_a_prompt(eves):
    await eves("""
        Eve /killshot pc name:Dara class:thief level:2 hp:30 player:Cy
        Eve /save who:Dara vs:breath damage:2
        Cy press Roll save
    """)
    assert await eves.offered("Eve", "forgetme", "character") == ["Dara"]
    await eves("Cy /killshot weapon name:sling damage:1d4")
    assert await eves.offered("Eve", "forgetme", "character") == []
    assert await eves.offered("Cy", "forgetme", "character") == ["Dara"]


async def test_a_given_character_is_not_taken_by_a_save_that_lets_her_spell_go_off(killshot):
    seen = await killshot("""
        GM /killshot pc name:Dara class:magic-user level:3 hp:9 player:Cy
        GM /cast spell:spark damage:3 target:Ogre caster:Dara
        GM /save who:Dara vs:breath
        GM /fight initiative dice:5 2
        Cy press Roll save
    """)
    assert "spark" in seen.public.lower()
    assert await killshot.offered("GM", "forgetme", "character") == ["Dara"]


async def test_a_given_character_comes_back_with_the_party_in_one_tap(killshot):
    await killshot("""
        GM /killshot pc name:Dara class:thief level:2 hp:30 player:Cy
        GM /fight end
        GM /killshot start
        GM press Bring them back
        Cy /hp who:Dara change:-1
    """)
    assert await names_here(killshot) == ["Brenna", "Cole", "Dara"]


async def test_the_limit_is_each_users_and_a_manager_clears_the_unclaimed(table, tmp_path):
    rows = "".join(f"Extra{n}x,fighter,1,5\n" for n in range(200))
    (file := tmp_path / "crowd.csv").write_text(f"Name,Class,Level,HP\n{rows}")
    await table(f"Eve /killshot start\nEve /fight import file:{file} into:party")
    await table("Ann /killshot pc name:Extra7x\nEve /fight end\nEve /targetac start")
    await table("Eve /targetac pc name:Last hp:5\nAnn /targetac pc name:Brenna hp:5")
    assert "200 characters" in await table.refuses("Eve /targetac pc name:Too Many hp:5")
    manager(table, "Max")
    await table("Max /fight forget server:True\nMax press Delete 199 unclaimed characters")
    await table("Eve /targetac pc name:Too Many hp:5\nEve /fight end\nEve /killshot start")
    assert await table.offered("Ann", "killshot pc", "name") == ["Brenna", "Extra7x"]


@pytest.mark.parametrize(
    ("button", "sheet"),
    [("Join with the sheet as it is", (16, 38, 38)), ("Write over the sheet", (21, 4, 4))],
)
async def test_a_new_character_with_a_remembered_name_is_asked_about(eves, button, sheet):
    await eves("Ann press Join\nAnn press New character")
    assert "a Brenna already" in await eves.refuses("Ann fill name:brenna class:thief 1 hp:4")
    await eves(f"Ann press {button}")
    assert await names_here(eves) == ["Brenna"]
    assert await remembered(eves, "Ann", "Brenna") == sheet


# What is remembered.


async def test_a_rename_cannot_replace_another_character(two_channels):
    await two_channels("Ann /killshot pc name:Edda level:9 hp:70\nGM /fight remove who:Edda")
    assert "another character" in await two_channels.refuses(
        "GM /fight edit who:Brenna field:name value:Edda"
    )
    await two_channels("GM /fight edit who:Brenna field:name value:Zed\nGM /undo")
    assert sorted(await two_channels.offered("Ann", "killshot pc", "name")) == ["Brenna", "Edda"]
    assert await remembered(two_channels, "Ann", "Edda") == (12, 70, 70)


async def test_undoing_an_import_forgets_its_characters(two_channels, tmp_path):
    (file := tmp_path / "npcs.csv").write_text("Name,Class,Level,HP\nVex,thief,7,31\n")
    await two_channels(f"GM /fight import file:{file} into:party\nGM /undo")
    assert "no character" in await two_channels.refuses("Ann /killshot pc name:Vex")


@pytest.mark.parametrize("call", ["press Bring them back", "/killshot foe name:elmo"])
async def test_an_ally_returns_with_the_party_wounds_and_all(killshot, call):
    seen = await killshot("""
        GM /killshot foe name:Elmo ac:2 hd:4 hp:41 side:party
        GM /hp who:Elmo change:-11
        GM /fight end
        GM /killshot start
    """)
    assert "Brenna, Cole and Elmo" in seen.public
    await killshot(f"GM {call}")
    elmo = await killshot.sheet("Elmo")
    assert (elmo["side"], elmo["hp"], elmo["max_hp"]) == ("party", 30, 41)


async def test_a_remembered_foe_keeps_weapons_and_part_rulings(killshot):
    await killshot("""
        GM /killshot weapon who:Ogre name:boulder damage:2d8 missile:True
        GM /killshot set target:Ogre part:head lethal:False
        GM /killshot weapon who:Ogre name:mistake damage:1
        GM /undo
        GM /killshot foe name:Ogre ac:0 hp:1
        GM /undo
        GM /fight end
        GM /killshot start
        GM /killshot foe name:Ogre
    """)
    sheet = (await killshot("GM /fight sheet who:Ogre")).private
    assert all(text in sheet for text in ("AC 5", "boulder: 2d8, missile", "head: not lethal"))
    assert "mistake" not in sheet


async def test_a_weapon_keeps_what_is_left_out(killshot):
    await killshot("Ann /killshot weapon name:bow damage:1d6 missile:True hit_bonus:2")
    seen = await killshot("Ann /killshot weapon name:Bow damage:1d6+1")
    assert "1d6+1, +2 to hit, missile" in seen.public
    seen = await killshot("Ann /killshot weapon name:bow damage:1d6 missile:False")
    assert "missile" not in seen.public


async def test_a_long_effect_carries_over_and_a_short_one_is_named(killshot):
    seen = await killshot("""
        GM /fight effect who:Brenna name:cursed penalty:1 rounds:71
        GM /fight effect who:Brenna name:dazed penalty:1 rounds:11
        GM /fight initiative dice:3 3
        GM /fight next
        GM /fight end
        GM /killshot start
        GM press Bring them back
    """)
    assert "Ended since the last fight: dazed" in seen.public
    effects = (await killshot.sheet("Brenna"))["effects"]
    assert [(effect["name"], effect["rounds"]) for effect in effects] == [("cursed", 70)]


@pytest.mark.parametrize("call", ["GM press Bring them back", "Ann /tristat pc name:Kira"])
async def test_accurate_beyond_this_fights_die_is_said(table, call):
    seen = await table(f"""
        GM /tristat start die:10
        Ann /tristat pc {KIRA} accurate:5
        GM /fight end
        GM /tristat start die:6
        {call}
    """)
    assert "Accurate stops at 3" in seen.public


async def test_a_request_to_accept_one_gm_does_not_accept_their_successor(killshot):
    manager(killshot, "Max")
    await killshot("GM /fight end\nGus /killshot start\nGus press Bring them back")
    await killshot("Max /fight gm user:Max")
    assert "taken over" in await killshot.refuses("Ann press Accept this GM for Brenna")


async def test_a_borrower_can_neither_rewrite_nor_attack_a_lent_character(killshot):
    await killshot("GM /killshot pc name:Brenna player:Bo")
    assert "only lent" in await killshot.refuses("Bo /killshot pc name:Brenna class:thief hp:1")
    seen = await killshot("Bo /attack attacker:Cole target:Brenna dice:20 6")
    assert "would harm Brenna" in seen.public
    await killshot("Ann press Join\nAnn press Brenna\nAnn /hp who:Brenna change:-1")
    assert (await killshot.sheet("Brenna"))["hp"] == 37


async def test_join_offers_an_import_that_nobody_has_taken(vex):
    await vex("Cy press Join\nCy press Vex")
    assert await remembered(vex, "Cy", "Vex") == (19, 31, 31)


async def test_a_hidden_foes_name_still_means_it_to_the_gm_once_a_character_has_it(killshot):
    await killshot("""
        GM /killshot foe name:Witch hd:5 hp:30 hidden:True
        Cy /killshot pc name:Witch class:thief level:1 hp:9
    """)
    assert not (await killshot("GM /hp who:Witch change:-3")).public
    assert [(await killshot.sheet(name))["hp"] for name in ("Witch", "Witch A")] == [9, 27]


async def test_a_player_who_asks_for_the_gms_own_character_is_told_how_to_get_it(killshot):
    await killshot("GM /killshot pc name:Pip class:thief level:3 hp:20")
    assert "pc name:Pip player:@you" in await killshot.refuses("Cy /killshot pc name:Pip")
    await killshot("GM /killshot pc name:Pip player:@Cy\nCy /attack attacker:Pip target:Ogre")
    assert (await killshot.blows())[-1]["actor"] == "Pip"
