import pytest
from django.urls import reverse

from campaigns.chapters import lifecycle
from campaigns.gm_tools.standing import set_standing
from sheets.models import Roll, Status
from shop.trades import move_piece
from tests.company import acting, fresh, log, once, press, store_of
from tests.open_form import Controls, OpenForm

HTMX = {"HX-Request": "true"}


@pytest.fixture
def send(browse, gm, campaign, chapter):
    client, url = browse(gm), reverse("campaigns:grid", args=[campaign.pk, 1])
    return lambda form: client.post(url, form, headers=HTMX)


@pytest.fixture
def previewed(send):
    def preview(cells):
        form = once(**cells)
        return form | {"save": send(form).context["grid"].digest}

    return preview


def test_one_save_logs_xp_ranks_wear_and_pay(send, previewed, gericht):
    seep = gericht.character.gear[0].id
    cells = {
        "xp": "130",
        "wxp-mysticism": "45",
        f"wear-{seep}": "2",
        "aurums": "1,200",
        "note": "Held the ford.",
    }
    send(previewed({f"{gericht.pk}-{name}": typed for name, typed in cells.items()}))
    after, act = fresh(gericht).character, gericht.party.acts.last()
    assert (after.level, after.xp, after.aurums, after.gear[0].condition) == (2, 30, 1225, 8)
    assert (after.ranks["mysticism"], after.weapon_xp["mysticism"]) == ("C", 5)
    assert act.sentence == (
        "Gericht gains 130 XP and reaches level 2; gains 45 Mysticism weapon XP and reaches rank C; "
        "wears Seep to 8/10; receives 1,200 Aurums."
    )
    assert (act.note, [roll["result"] for roll in act.rolls]) == (
        "Held the ford.",
        list(after.level_ups[0].dice),
    )


def test_everyone_gets_the_shared_value_unless_their_own_box_says_otherwise(send, previewed, gericht, alicia):
    send(previewed({"all-xp": "40", "all-aurums": "300", f"{alicia.pk}-xp": "0"}))
    assert [(fresh(one).character.xp, fresh(one).character.aurums) for one in (gericht, alicia)] == [
        (40, 325),
        (0, 510),
    ]


def test_a_preview_saves_nothing_and_rolls_nothing(send, gericht):
    assert "reaches level 2" in send(once(**{"all-xp": "100"})).text
    assert (fresh(gericht).character.level, Roll.objects.count()) == (1, 0)


@pytest.mark.parametrize(("xp", "level", "left"), [(40, 1, 40), (60, 1, 60), (130, 2, 30)])
def test_an_award_sent_twice_counts_once(send, previewed, gericht, xp, level, left):
    form = previewed({"all-xp": xp})
    send(form)
    assert "already saved" in send(form).text
    assert (fresh(gericht).character.level, fresh(gericht).character.xp) == (level, left)


def test_what_was_not_previewed_is_not_saved(send, previewed, gericht):
    assert "Nothing is saved yet" in send(previewed({"all-xp": "40"}) | {"all-xp": "400"}).text
    assert fresh(gericht).character.xp == 0


@pytest.mark.parametrize(
    ("cell", "typed", "message"),
    [
        ("aurums", "-26", "Gericht: The purse holds 25 Aurums"),
        ("xp", "lots", "Gericht, XP:"),
        ("xp", "2001", "2000 or less"),
    ],
)
def test_one_bad_row_is_named_and_saves_nobodys(send, previewed, gericht, alicia, cell, typed, message):
    page = send(previewed({f"{alicia.pk}-xp": "40", f"{gericht.pk}-{cell}": typed})).text
    assert message in page
    assert f'value="{typed}"' in page
    assert fresh(alicia).character.xp == 0


def test_the_gear_of_the_fallen_goes_to_the_store(gm, chapter, gericht):
    log(gm, chapter, gericht, died=True)
    store = gericht.party.sheets.store().store
    assert (fresh(gericht).status, fresh(gericht).character.gear) == ("dead", ())
    assert [(piece.name, piece.equipped) for piece in store.gear] == [
        ("Seep", False),
        ("Flame", False),
        ("Leather & Hide", False),
    ]


def test_a_closed_chapter_takes_no_results_until_it_is_reopened(
    browse, gm, campaign, send, previewed, gericht
):
    form, turn = previewed({"all-xp": "40"}), reverse("campaigns:turn_chapter", args=[campaign.pk, 1])
    press(browse(gm), turn, to="close")
    assert "closed" in send(form).text
    press(browse(gm), turn, to="reopen")
    send(form)
    assert fresh(gericht).character.xp == 40


def test_one_chapter_is_open_at_a_time(browse, gm, campaign, chapter):
    assert (
        "still open"
        in press(browse(gm), reverse("campaigns:new_chapter", args=[campaign.pk]), title="Two").text
    )


def test_history_is_told_by_chapter(browse, gm, player, campaign, gericht, chapter):
    log(gm, chapter, gericht, xp=10)
    press(browse(gm), reverse("campaigns:turn_chapter", args=[campaign.pk, 1]), to="close")
    press(browse(player), reverse("sheets:equip", args=[gericht.pk]), equip=gericht.character.gear[1].id)
    periods = browse(player).get(reverse("campaigns:history", args=[gericht.pk])).context["periods"]
    assert [(name, [act.kind for act in acts]) for name, acts in periods] == [
        ("Intermission after chapter 1", ["equip"]),
        ("Chapter 1: The Zagros Road", ["result"]),
        ("Before the first chapter", ["approval"]),
    ]


@pytest.fixture
def grid(browse, gm, campaign, chapter, gericht, alicia):
    return OpenForm(browse(gm), reverse("campaigns:grid", args=[campaign.pk, 1]), having="labels")


def bench(gm, campaign, sheet, status=Status.BENCHED):
    with acting(gm, campaign) as ledger:
        set_standing(ledger, sheet.pk, status, "")


def test_wear_for_a_piece_given_away_is_named_before_anything_is_saved(grid, gm, campaign, gericht):
    seep = gericht.character.gear[0].id
    digest = grid.send(**{f"{gericht.pk}-wear-{seep}": "2", "all-xp": "5"}).context["grid"].digest
    with acting(gm, campaign) as ledger:
        move_piece(ledger, gericht.pk, store_of(campaign).pk, seep)
    assert "Left out, because Gericht no longer has it: Seep: 2." in grid.send(save=digest).text
    assert fresh(gericht).character.xp == 0


@pytest.mark.parametrize(
    ("cell", "named"), [("{}-xp", "XP: 40"), ("{}-died", "Died"), ("all-xp", "what everyone gets")]
)
def test_what_was_meant_for_someone_benched_is_named(grid, gm, campaign, alicia, cell, named):
    bench(gm, campaign, alicia)
    page = grid.send(**{cell.format(alicia.pk): "40"}).text
    assert f"Left out, because Alicia is no longer in play: {named}." in page


def test_what_was_left_out_counts_again_when_its_character_is_back(grid, gm, campaign, alicia):
    bench(gm, campaign, alicia)
    page = grid.send(**{f"{alicia.pk}-xp": "40"}).text
    grid.fields = next(sent for _, sent in Controls(page).forms if "labels" in sent)
    assert "Alicia is no longer in play" in grid.send().text
    bench(gm, campaign, alicia, Status.ACTIVE)
    page = grid.send().text
    assert ("Alicia gains 40 XP" in page, "Left out" in page) == (True, False)


def test_a_zero_for_a_note_is_no_note(send, previewed, campaign, gericht, alicia):
    send(previewed({"all-note": "Held the ford.", f"{gericht.pk}-note": "0", f"{gericht.pk}-xp": "5"}))
    notes = campaign.party.acts.filter(kind="result").values_list("sentence", "note")
    assert set(notes) == {("Alicia is noted.", "Held the ford."), ("Gericht gains 5 XP.", "")}


def test_each_close_of_a_chapter_reveals_a_secret_under_its_own_label(gm, campaign, chapter):
    with acting(gm, campaign) as ledger:
        for turn in (lifecycle.close_chapter, lifecycle.reopen_chapter) * 3:
            turn(ledger, 1)
    assert [str(secret) for secret in campaign.party.revealed_secrets.order_by("pk")] == [
        f"Up to the {which}close of chapter 1" for which in ("", "2nd ", "3rd ")
    ]
