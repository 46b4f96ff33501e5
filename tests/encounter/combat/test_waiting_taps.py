"""A player's tapped attack waits for their count."""

import pytest

PARTY_WINS = "GM /fight initiative dice:5 2"
FOES_WIN = "GM /fight initiative dice:2 5"
PLAIN = "Ann press Attack\nAnn press Plain attack"
AIM = "Ann press Attack\nAnn pick leg\nAnn press Aim at leg"
POTION = "Ann press Attack\nAnn press Other…\nAnn pick Potion of speed\nAnn press Drink"
ORCS = "name:Orc ac:6 hd:1 hp:900 damage:1-2 count:2"


@pytest.fixture(params=["killshot", "targetac", "house"])
def adnd(request):
    return request.getfixturevalue(request.param)


async def struck(table, who="Brenna"):
    blows = (blow for blow in await table.blows() if blow["kind"] in ("attack", "calledshot"))
    return [(blow["target"], blow["part"]) for blow in blows if blow["actor"] == who]


async def acting(table):
    return [c.name for c in (await table.state()).acting()]


async def test_it_rolls_on_their_count_at_no_cost_and_ends_their_turn(adnd):
    assert "Brenna will attack the Ogre" in (await adnd(PLAIN)).public
    await adnd.restart()
    await adnd(FOES_WIN)
    assert (await struck(adnd), (await adnd.sheet("Brenna"))["initiative"]) == ([], 2)
    await adnd("GM /fight next")
    assert (await struck(adnd), await acting(adnd)) == ([("Ogre", None)], ["Cole"])


@pytest.mark.parametrize("tap", [PLAIN, AIM, "Ann press Again", "Ann press Same target"])
async def test_every_kind_of_tap_waits_after_initiative_too(killshot, tap):
    await killshot("Ann /attack dice:2")
    await killshot.next_round()
    await killshot(f"{FOES_WIN}\n{tap}")
    assert len(await struck(killshot)) == 1
    await killshot("GM /fight next")
    assert (len(await struck(killshot)), await acting(killshot)) == (2, ["Cole"])


@pytest.mark.parametrize(
    ("first", "second", "blows"),
    [
        (PLAIN, AIM, [("Ogre", "leg")]),
        (AIM, PLAIN, [("Ogre", None)]),
        (POTION, AIM, [("Ogre", "leg")]),
    ],
)
async def test_another_tap_replaces_it_until_initiative(killshot, first, second, blows):
    await killshot(f"{first}\n{second}\n{PARTY_WINS}")
    assert (await struck(killshot), await killshot.effects("Brenna")) == (blows, [])


async def test_an_attack_and_a_spell_replace_each_other(killshot):
    attack = "Bo press Attack\nBo press Plain attack"
    bless = "Bo press Attack\nBo press Cast\nBo pick bless\nBo press Cast"
    await killshot(f"{bless}\n{attack}\n{PARTY_WINS}")
    assert (await struck(killshot, "Cole"), await killshot.effects("Cole")) == (
        [("Ogre", None)],
        [],
    )
    await killshot.next_round()
    await killshot(f"{attack}\n{bless}\n{PARTY_WINS}")
    assert (len(await struck(killshot, "Cole")), await killshot.effects("Cole")) == (
        1,
        [("blessed", 6)],
    )


async def test_after_initiative_no_tap_replaces_it(killshot):
    await killshot(f"{PLAIN}\nAnn press Attack\n{FOES_WIN}")
    assert "no longer replaces" in await killshot.refuses("Ann press Aim")
    panel = (await killshot("Ann press Attack")).private
    assert ("no longer replaces" in panel, "Plain attack" in panel) == (True, False)


async def test_a_spell_is_no_way_out_of_a_named_shot(targetac):
    await targetac("Bo press Attack\nBo press Cast\nBo pick bless")
    early = targetac.history("Bo")[-1]
    await targetac("Bo /calledshot target:Ogre part:head")
    assert "must attempt it" in await targetac.refuses("Bo /cast spell:bless")
    assert "must attempt it" in (await targetac.click("Bo", early, "Cast")).private
    assert "Cast" not in (await targetac("Bo press Attack")).private


@pytest.mark.parametrize("attack", ["/calledshot target:Ogre part:head", "/attack"])
async def test_a_typed_attack_withdraws_a_spell_that_waits(adnd, attack):
    seen = await adnd(f"Bo /cast spell:bless\nBo {attack}")
    assert "Cole's bless is withdrawn" in seen.public
    await adnd.next_round()
    assert (len(await struck(adnd, "Cole")), await adnd.effects("Cole")) == (1, [])


async def test_a_spell_withdraws_an_announcement(targetac):
    await targetac("Bo press Announce\nBo /cast spell:bless")
    assert "announced" not in targetac.tracker


@pytest.mark.parametrize("order", [1, -1])
async def test_a_spell_and_an_attack_in_one_turn_are_marked(killshot, order):
    both = ["Bo /cast spell:bless", "Bo /attack dice:2"][::order]
    assert "extra" not in (await killshot(f"{PARTY_WINS}\n{both[0]}")).public
    assert "extra" in (await killshot(both[1])).public


@pytest.mark.parametrize("on_her_count", [False, True])
async def test_a_spell_whose_target_is_gone_spends_nothing(killshot, on_her_count):
    await killshot(f"""
        Cy /killshot pc name:Mira class:magic-user level:1 ac:9 hp:4
        GM /killshot foe {ORCS}
        {PLAIN if on_her_count else ""}
        GM /hp who:Ogre change:=1
        GM /fight effect who:Ogre name:held
        Cy press Attack
        Cy press Cast
        Cy pick magic missile
        Cy pick Ogre
        Cy press Cast
    """)
    lapse = await killshot(PARTY_WINS if on_her_count else "GM /hp who:Ogre change:-9")
    assert "It has no target left. Nothing was spent." in lapse.public
    call = lapse if on_her_count else await killshot(PARTY_WINS)
    assert ("Cy" in call.pinged, "Mira" in await acting(killshot)) == (True, True)


async def test_a_named_shot_replaces_a_plain_attack_and_then_binds(targetac):
    await targetac(f"{PLAIN}\nAnn press Attack\nAnn press Other…\nAnn pick Flee")
    early = targetac.history("Ann")[-1]
    await targetac("Ann press Attack\nAnn press Aim at head")
    assert "must attempt it" in (await targetac.click("Ann", early, "Flee")).private
    await targetac("GM /fight initiative dice:6 1\nGM /fight next")
    assert await struck(targetac) == [("Ogre", "head")]


async def test_an_announced_shot_that_is_named_before_its_count_waits_and_binds(targetac):
    await targetac("GM /targetac set target:Ogre part:head ac:5")
    await targetac(f"Ann press Announce\n{FOES_WIN}\nAnn press Attack\nAnn press Aim at head")
    assert await struck(targetac) == []
    assert "must attempt it" in await targetac.refuses("Ann /attack")
    await targetac("GM /fight next\nGM /fight next")
    assert await struck(targetac) == [("Ogre", "head")]


async def test_announcing_replaces_it(targetac):
    await targetac(f"{PLAIN}\nAnn press Announce\n{PARTY_WINS}\nGM /fight next")
    assert (await struck(targetac), await acting(targetac)) == ([], ["Brenna"])


@pytest.mark.parametrize("gone", ["/hp who:Ogre change:-99", "/fight remove who:Ogre"])
@pytest.mark.parametrize("act", [None, "Charge", "Throw flaming oil"])
async def test_if_its_target_is_gone_nothing_is_spent_and_the_player_is_called(killshot, gone, act):
    other = f"Ann press Attack\nAnn press Other…\nAnn pick {act}\nAnn press {str(act).split()[0]}"
    await killshot(f"GM /killshot foe {ORCS}\n{other if act else PLAIN}\nGM {gone}")
    assert "Ann" in (await killshot(PARTY_WINS)).pinged
    assert await killshot.effects("Brenna") == []
    await killshot(PLAIN)
    assert (await struck(killshot), await acting(killshot)) == ([("Orc 1", None)], ["Cole"])


@pytest.mark.parametrize(
    "instead", ["Ann /attack", "GM /calledshot attacker:Brenna\nGM press Plain attack"]
)
async def test_a_typed_attack_or_the_gms_tap_rolls_at_once_and_in_its_place(killshot, instead):
    await killshot(f"{PLAIN}\n{instead}")
    assert len(await struck(killshot)) == 1
    await killshot(PARTY_WINS)
    assert len(await struck(killshot)) == 1


async def test_same_target_still_moves_on_within_the_group(killshot):
    await killshot("""
        GM /killshot foe name:Orc ac:6 hd:1 hp:1 count:2
        GM /fight edit who:Brenna field:attacks value:2
        Ann /attack target:Orc 1 dice:1
    """)
    await killshot.next_round()
    await killshot(f"""
        GM /fight effect who:Orcs name:held
        {FOES_WIN}
        Ann press Same target
        GM /fight next
    """)
    assert (await struck(killshot))[1:] == [("Orc 1", None), ("Orc 2", None)]


async def test_one_who_is_surprised_waits_for_round_1_and_cannot_aim_yet(targetac):
    await targetac("GM /fight surprise dice:1 6\nAnn press Attack")
    assert "surprised" in await targetac.refuses("Ann press Aim")
    await targetac("Ann press Plain attack\nGM /fight next")
    assert await struck(targetac) == []
    await targetac(PARTY_WINS)
    assert (await struck(targetac), await acting(targetac)) == ([("Ogre", None)], ["Cole"])


async def test_a_player_can_undo_it(killshot):
    await killshot(f"{PLAIN}\nAnn /undo\n{PARTY_WINS}")
    assert await struck(killshot) == []


async def test_nothing_waits_with_rounds_off(killshot):
    await killshot(f"GM /fight options rounds:False\n{PLAIN}")
    assert await struck(killshot) == [("Ogre", None)]


async def test_nothing_waits_in_tri_stat(tristat):
    await tristat(PLAIN)
    assert await struck(tristat, "Kira") == [("Thug", None)]
