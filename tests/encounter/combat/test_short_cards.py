"""What a card keeps, what it leaves to Details, and its colour."""

import json

import pytest

from bot.exports.verify import verify
from bot.text.cards import Tone
from bot.ui.message.render import COLOURS
from tests.driver import BRENNA, OGRE, controls

HIT = "Ann /attack target:Ogre dice:14 6"


@pytest.fixture
async def begun(killshot):
    await killshot("""
        Cy /killshot pc name:Mirel class:magic-user level:5 ac:9 hp:14
        GM /fight initiative dice:5 2
    """)
    return killshot


def card_of(seen):
    return next(m for m in seen.messages if not m.flags.ephemeral).embeds[0]


@pytest.mark.parametrize(
    ("line", "headline", "dice"),
    [
        (HIT, "Brenna hits the Ogre: 8 damage", "d20 (14) + 1 = 15 · 1d8 (6) + 2 · Ogre: hurt"),
        ("Ann /attack target:Ogre dice:3 bonus:2", "Brenna misses the Ogre", "d20 (3) + 3 = 6"),
        (
            "GM /attack attacker:Ogre target:Cole dice:19 4",
            "The Ogre hits Cole: 4 damage",
            "d20 (19) · Cole: 20/24 hp",
        ),
    ],
)
async def test_a_plain_attack_is_a_headline_and_one_line(begun, line, headline, dice):
    card = card_of(await begun(line))
    assert (card.title, card.description) == (headline, dice)
    assert "table dice" in card.footer.text


async def test_the_line_of_dice_ends_with_the_number_that_fix_takes(begun):
    card = card_of(await begun("Ann /attack target:Ogre"))
    n = (await begun.blows())[-1]["n"]
    assert card.description.endswith(f" · entry {n}")
    assert not card.footer.text
    assert f"Round 1 · entry {n}" in (await begun("Bo press Details")).private
    fixed = await begun(f"GM /fight fix entry:{n} bonus:3")
    assert " + 4 = " in fixed.public


async def test_details_and_the_log_keep_the_whole_working(begun):
    await begun(HIT)
    working = ["Attack: d20 (14) + 1 = 15: hit", "Damage: 1d8 (6) + 2 = 8", "Ogre: hurt"]
    assert (await begun.blows())[-1]["text"] == working
    assert "\n".join(working) in (await begun("Bo press Details")).private


async def test_the_line_of_dice_says_when_the_damage_done_is_another(begun):
    await begun("GM /killshot foe name:Husk ac:7 hd:1 hp:20 special:half damage from all weapons")
    assert "1d8 (6) + 2, and it does 4" in (await begun("Ann /attack target:Husk dice:19 6")).public


async def test_the_line_of_dice_has_a_house_rules_multiplier(table):
    await table.start_house_rule("head: -4 | plain: on a 20 x2")
    await table(f"Ann /house pc {BRENNA}\nGM /house foe {OGRE}")
    assert "1d8 (1) + 2 = 3, × 2 = 6" in (await table("Ann /attack dice:20 1")).public


async def test_a_mixed_groups_card_says_who_hit(begun):
    await begun("GM /killshot foe name:Imp ac:5 hd:1 hp:5 damage:1d6")
    card = card_of(await begun("GM /attack attacker:Ogre, Imp target:Cole dice:2 20 3"))
    assert card.description == "Cole takes 3 from the Imp, now 21/24 hp"


async def test_a_groups_card_tells_of_each_image_that_is_struck(begun):
    await begun("""
        GM /killshot foe name:Imp count:2 ac:5 hd:1 hp:5 damage:1d6
        Cy /cast spell:mirror image dice:1
    """)
    seen = await begun("GM /attack attacker:Imps target:Mirel dice:20 1 2 3")
    assert "strikes an image of Mirel" in seen.public
    assert "an image, with none left" in seen.public


async def test_blows_with_no_effect_are_said_once(begun):
    await begun("GM /killshot foe name:Wight\nGM /fight edit who:Brenna field:damage value:1d4/1d4")
    card = card_of(await begun("Ann /attack target:Wight dice:19 1 18 1"))
    assert card.description.splitlines() == [
        "d20 (19, 18)",
        "Brenna hits the Wight, but the blow has no effect",
    ]


async def test_a_lost_part_says_what_it_costs(begun):
    seen = await begun("Ann /calledshot target:Ogre part:arm dice:19 8 1")
    assert "Cost: attack 2 worse, disarmed" in seen.public


async def test_the_screen_gives_a_groups_figures_once(begun):
    await begun("GM /killshot foe name:Imp count:3 ac:7 hd:1 hp:5 damage:1d3")
    screen = (await begun("GM /fight screen")).private
    assert "Imp 1-3: AC 7 · THAC0 19 · damage 1d3" in screen
    assert screen.count("damage 1d3") == 1


async def test_a_groups_threshold_names_the_member_that_it_is_for(begun):
    added = await begun("GM /killshot foe name:Imp count:2 ac:5 hd:1 hp:10, 30 damage:1d6")
    assert "Threshold: 2 damage taken from one shot at Imp 1" in added.private


async def test_a_called_shot_keeps_its_working(begun):
    seen = await begun("Ann /calledshot target:Ogre part:head dice:3")
    assert "Attack: d20 (3) + 1 − 4 called shot = 0: miss" in seen.public


async def test_a_groups_card_has_a_line_for_each_victim(begun):
    await begun("GM /killshot foe name:Imp count:3 ac:5 hd:1 hp:5 damage:1d6")
    card = card_of(await begun("GM /attack attacker:Imps target:Cole dice:19 4 2 20 3"))
    assert card.title == "Imp 1-3 attack Cole: 2 of 3 hit, 7 damage"
    assert card.description == "Cole takes 7, now 17/24 hp"
    assert "Imp 2 misses Cole\nAttack: d20 (2): miss" in await begun.details("Bo")


@pytest.mark.parametrize(
    ("line", "tone"),
    [
        (HIT, Tone.GOOD),
        ("Ann /attack target:Ogre dice:2", Tone.MISS),
        ("GM /attack attacker:Ogre target:Cole dice:19 4", Tone.BAD),
        ("GM /attack attacker:Ogre target:Cole dice:2", Tone.MISS),
        ("GM /save who:Cole vs:spell dice:1", Tone.BAD),
        ("GM /save who:Cole vs:spell dice:20", Tone.GOOD),
        ("GM /save who:Ogre vs:spell dice:1", Tone.GOOD),
        ("GM /save who:Ogre vs:spell dice:20", Tone.MISS),
        ("GM /hp who:Cole change:-3", Tone.BAD),
        ("GM /hp who:Ogre change:-30", Tone.GOOD),
        ("Cy /cast spell:magic missile target:Ogre", Tone.GOOD),
        ("GM /hp who:Cole change:-9\nBo /cast spell:cure light wounds target:Cole", Tone.GOOD),
        ("GM /hp who:Cole change:-9\nGM /hp who:Cole change:+1", Tone.GOOD),
        ("Bo /cast spell:bless target:party", Tone.PLAIN),
    ],
)
async def test_the_colour_is_good_or_bad_for_the_party(begun, line, tone):
    assert card_of(await begun(line)).colour.value == COLOURS[tone]


async def test_a_channel_is_told_about_empty_messages_once(table):
    first = await table("GM /killshot start")
    await table("GM /fight end")
    await table.restart()
    second = await table("Ann /tristat start")
    assert "Are my messages empty?" in first.public
    assert "begins" in second.public
    assert "Are my messages empty?" not in second.text


async def test_the_end_says_who_fell_and_leaves_the_rest_to_details(begun):
    await begun(HIT + "\nGM /hp who:Ogre change:-30\nGM /hp who:Cole change:-1")
    ended = await begun("GM /fight end")
    assert card_of(ended).description == "**Party:** nobody fell\n**Foes:** 1 of 1 fell (Ogre)"
    assert sorted(await ended.files()) == ["fight-gm.txt", "fight.txt"]
    assert "XP" in ended.private
    assert "XP" not in ended.public
    assert "Hurt: Cole (23/24 hp)\nBrenna: 8 damage dealt" in await begun.details("Ann")


async def test_other_formats_outlast_the_fight_and_give_each_their_share(begun):
    await begun(HIT + "\nGM /fight end\nAnn /tristat start")
    await begun.restart()
    (end,) = (
        message
        for message in begun.history("Ann")
        if any(getattr(control, "label", "") == "Other formats" for control in controls(message))
    )
    for who, name, copy in [("GM", "fight-gm", "gm"), ("Ann", "fight", "player")]:
        seen = await begun.click(who, end, "Other formats")
        files = await seen.files()
        assert not seen.public
        assert sorted(files) == [f"{name}.csv", f"{name}.json", f"{name}.md"]
        assert json.loads(files[f"{name}.json"])["copy"] == copy
        assert verify(files[f"{name}.json"]).rolls["table"] == 4
        for data in files.values():
            assert b"Brenna hits the Ogre" in data
            assert (b"22/30 hp" in data) == (who == "GM")


async def test_a_victims_health_is_said_once_after_all_that_followed_the_blows(table):
    await table("""
        GM /killshot start
        Ann /killshot pc name:Cole class:fighter level:5 ac:10 hp:45
        GM /killshot foe name:Biter count:2 ac:5 hd:9 hp:9 damage:1d4 special:on a hit: 3 damage
    """)
    seen = await table("GM /attack attacker:Biter target:Cole dice:19 2 19 4")
    assert await table.hp("Cole") == [45 - 2 - 4 - 3 - 3]
    assert "Cole takes 6" in seen.public
    assert seen.public.partition("Round 1 ·")[0].count("33/45") == 1
