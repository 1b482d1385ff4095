import pytest

from tests.characters import ALICIA
from tests.forum.posts import meaning, sample


@pytest.fixture
def read(caller):
    return lambda post: caller.post("/api/v1/read", post, content_type="text/plain")


@pytest.fixture
def export(caller):
    return lambda sheet, query: caller.post(f"/api/v1/export{query}", sheet, content_type="application/json")


def test_a_post_is_read_as_a_sheet_that_passes_the_check(read, check):
    reply = read("\ufeff" + sample("alicia.txt")).json()
    assert meaning(reply["sheet"]) == meaning(ALICIA)
    assert "Line 5 was not read: “Age: 24”" in reply["notes"]
    assert check(reply["sheet"]).json()["legal"]


def test_a_name_that_could_mean_two_things_is_refused_with_its_line(read):
    reply = read(sample("alicia.txt").replace(" (Iron)", ""))
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith("Line 28, “Short Sword 30/30”: ")


@pytest.mark.parametrize(
    ("post", "status", "cause"),
    [
        (b"", 422, "No stats"),
        (b"Name: \xe9", 400, "byte 7 is not UTF-8"),
        (b"a" * 300_000, 413, "256 KiB"),
        (sample("gericht.json").encode("utf-8-sig"), 422, "this is JSON"),
    ],
    ids=["empty", "another encoding", "too large", "JSON"],
)
def test_a_post_that_cannot_be_read_is_refused_with_the_cause(read, post, status, cause):
    reply = read(post)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("dialect", ["guild", "xenforo", "phpbb", "discord", "plain"])
def test_an_export_reads_back_as_the_same_sheet(read, export, sheet, dialect):
    sheet |= {"level": 3, "xp": 12, "vit": 9, "aurums": 1200, "title": "the Dry", "biography": "Reads."}
    reply = read("\n".join(export(sheet, f"?dialect={dialect}").json()["parts"])).json()
    assert meaning(reply["sheet"]) == meaning(sheet)
    assert (reply["notes"], reply["title"], reply["biography"]) == ([], "the Dry", "Reads.")


def test_the_dialect_is_plain_text_unless_named(export, sheet):
    assert "| VIT -- 16 | 50% |" in export(sheet, "").json()["parts"][0]


def test_an_unknown_dialect_is_refused_with_the_known_ones(export, sheet):
    reply = export(sheet, "?dialect=myspace")
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, "dialect")
    assert "xenforo" in reply.json()["detail"]
