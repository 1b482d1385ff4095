import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akkad.rules.document import SheetDocument
from akkad.rules.rulebook import BOOK
from sheets.forum.dialects import Dialect
from sheets.forum.escaping import is_local
from sheets.forum.export import export_sheet
from sheets.forum.post import Bold, Bullets, Fold, Heading, Image, Link, Monospace, Paragraph, Quote, Table
from sheets.forum.rendering import render
from tests.characters import GERICHT
from tests.forum.posts import sample

LIMITS = {Dialect.GUILD: 150_000, Dialect.XENFORO: 10_000, Dialect.PHPBB: 60_000, Dialect.DISCORD: 2_000}
TAG = re.compile(r"\[(/?)([a-z]\w*)(?:=[^\]]*)?\]", re.I)
TABLE = Table(("Who", "XP"), [("Alicia", "52")])
SIGNS = (
    "[/noparse]",
    "[/PLAIN]",
    "[/code]",
    "[evil]",
    "]",
    '"',
    "```",
    "@everyone",
    "<@1>",
    ":bow",
    "www.a.example/",
    "\n",
    "\\",
)
hostile = st.lists(st.sampled_from((*SIGNS, " ", "x" * 197)), min_size=1, max_size=6).map("".join)


def everywhere(text):
    inner = [Paragraph([(Bold(text), text)]), Bullets([text]), Table([text], [[text]]), Monospace(text)]
    return [
        Heading(text),
        Fold(text, inner),
        Quote(text),
        Paragraph([Link(text, f"https://a.example/{text}")]),
    ]


def fences(part):
    return [line for line in part.splitlines() if "```" in line]


def is_balanced(part):
    opened = []
    for closing, tag in TAG.findall(part):
        if not closing:
            opened.append(tag)
        elif not opened or opened.pop() != tag:
            return False
    return not opened and part.count("```") % 2 == 0


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        (
            Dialect.GUILD,
            "[hider=Party]\n[table][row][cell][b]Who[/b][/cell][cell][b]XP[/b][/cell][/row]"
            "[row][cell]Alicia[/cell][cell]52[/cell][/row][/table]\n[/hider]",
        ),
        (
            Dialect.XENFORO,
            "[SPOILER=Party]\n[TABLE][TR][TH]Who[/TH][TH]XP[/TH][/TR]"
            "[TR][TD]Alicia[/TD][TD]52[/TD][/TR][/TABLE]\n[/SPOILER]",
        ),
        (Dialect.PHPBB, "[size=130][b]Party[/b][/size]\n[code]Who    | XP\nAlicia | 52[/code]"),
        (Dialect.DISCORD, "### Party\n```\nWho    | XP\nAlicia | 52\n```"),
        (Dialect.PLAIN, "Party\nWho    | XP\nAlicia | 52"),
    ],
)
def test_a_folded_table_is_written_in_each_dialects_own_way(dialect, expected):
    assert render([Fold("Party", [TABLE])], dialect) == [expected]


def test_plain_text_is_the_books_own_layout():
    (post,) = export_sheet(SheetDocument.model_validate(GERICHT), BOOK, Dialect.PLAIN)
    book = re.sub(" +\n", "\n", sample("gericht.txt")).strip()
    assert post.replace(" (equipped)", "").startswith(book)


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        (Dialect.GUILD, "[img]https://a.example/1%5D.png[/img]\n\n[url=https://a.example/t?p=1]Thread[/url]"),
        (Dialect.DISCORD, "https://a.example/1%5D.png\n\n[Thread](<https://a.example/t?p=1>)"),
        (Dialect.PLAIN, "Map: https://a.example/1%5D.png\n\nThread (https://a.example/t?p=1)"),
    ],
)
def test_images_and_links_keep_their_addresses(dialect, expected):
    blocks = [
        Image("Map", "https://a.example/1].png"),
        Paragraph([Link("Thread", "https://a.example/t?p=1")]),
    ]
    assert render(blocks, dialect) == [expected]


@pytest.mark.parametrize("url", ["javascript:alert(1)", "https://[b]/", "https://a b/", ""])
def test_what_is_no_web_address_leaves_only_its_text(url):
    assert render([Paragraph([Link("Thread", url)])], Dialect.GUILD) == ["Thread"]


@settings(max_examples=60, deadline=None)
@given(text=hostile)
def test_text_cannot_open_or_close_a_tag_fence_or_mention(text):
    for dialect in Dialect:
        for part in render(everywhere(text), dialect):
            unescaped = re.sub(r"\\.|\[.*\]\(<https.*", "", part) if dialect is Dialect.DISCORD else part
            assert is_balanced(unescaped)
            assert not re.search(r"\[evil\]|@\w", unescaped)
    assert all(line == "```" for part in render(everywhere(text), Dialect.DISCORD) for line in fences(part))


@settings(max_examples=40, deadline=None)
@given(text=hostile)
def test_on_the_guild_no_colon_meets_a_name(text):
    assert not re.search(":[a-z]", render(everywhere(text), Dialect.GUILD)[0], re.I)


ART = "https://example.com/my_art.png?a=1&b=2#top"


@pytest.mark.parametrize("dialect", Dialect)
@pytest.mark.parametrize(
    "whole", ["10:30", "9:05:59", ART, "www.example.com/~ur/a_b", "http://ur.example:81/@gir"]
)
def test_times_and_web_addresses_stay_whole_in_every_block(dialect, whole):
    text = f"{'word ' * 38}see {whole} [b]"
    for block in (
        Paragraph([text]),
        Quote(text),
        Bullets([Bold(text)]),
        Monospace(text),
        Table(["x"], [[text]]),
    ):
        (post,) = render([block], dialect)
        assert (whole in post, "[b]" in post.partition(whole)[2]) == (True, False)


@pytest.mark.parametrize("dialect", [Dialect.GUILD, Dialect.XENFORO])
def test_an_address_stands_outside_literal_text_so_that_it_is_a_link(dialect):
    (post,) = render([Paragraph([f"*Art* {ART} by *Ur*"])], dialect)
    assert ART in re.sub(r"\[(noparse|PLAIN)\].*?\[/\1\]", "", post)


@pytest.mark.parametrize(
    ("dialect", "typed", "posted"),
    [
        (Dialect.GUILD, "https://a.example/File:Bow.png", "https://a.example/File%3ABow.png"),
        (Dialect.DISCORD, "https://a.example/@everyone", "https://a.example/%40everyone"),
        (Dialect.GUILD, "I :bow", "[noparse]I :\u200bbow[/noparse]"),
    ],
)
def test_a_smiley_or_mention_is_disarmed_without_a_visible_gap(dialect, typed, posted):
    assert render([Paragraph([typed])], dialect) == [posted]


def test_an_address_of_any_length_fits_the_posts():
    address = f"https://a.example/{'a_' * 3000}"
    parts = render([Paragraph([address])], Dialect.DISCORD)
    assert ("".join(parts), max(map(len, parts)) <= 2000) == (address, True)


def test_a_guild_title_has_no_sign_that_would_show_as_an_entity():
    (post,) = render([Fold('<Ur\'s> "Ox" & co', [])], Dialect.GUILD)
    assert post.startswith("[hider=‹Ur’s› ”Ox” ＆ co]")


@pytest.mark.parametrize(
    ("hosts", "expected"),
    [
        ("127.0.0.1:8000 localhost:8000 192.168.1.5 172.20.0.2 [::1] nas pi.local 100.64.0.9", True),
        ("akkad.example.org akkad.example.org:8443 93.184.216.34 local.example.com", False),
    ],
)
def test_a_local_address_is_told_from_a_public_one_by_its_text(hosts, expected):
    assert {is_local(f"http://{host}/map.png") for host in hosts.split()} == {expected}


def test_on_discord_a_line_of_text_starts_no_list_heading_or_quote():
    (post,) = render([Paragraph(["- a", "12. b", "# c", "> d"])], Dialect.DISCORD)
    assert post.splitlines() == ["\\- a", "12\\. b", "\\# c", "\\> d"]


@pytest.mark.parametrize(("dialect", "limit"), LIMITS.items())
def test_a_long_post_is_split_with_nothing_lost_or_left_open(dialect, limit):
    count = limit // 25
    table = Table(("Who", "XP"), [(f"row{number}", "🗡" * 9) for number in range(count)])
    long_line = "word [ 🗡 " * (limit // 7)
    blocks = [Fold("All", [Heading("Roster"), table, Bullets([Bold(long_line)]), Quote("z" * 2 * limit)])]
    parts = render(blocks, dialect)
    assert all(len(part.encode("utf-16-le")) // 2 <= limit and is_balanced(part) for part in parts)
    whole = "".join(parts)
    assert re.findall(r"row(\d+)", whole) == [str(number) for number in range(count)]
    assert (whole.count("word"), sum(map(len, re.findall("z{9,}", whole)))) == (limit // 7, 2 * limit)
    assert all("Who" in part for part in parts if re.search(r"row\d", part))


def test_a_heading_stays_with_what_it_heads():
    parts = render([Paragraph(["a" * 1980]), Heading("Party"), TABLE], Dialect.DISCORD)
    assert [part[:9] for part in parts] == ["a" * 9, "### Party"]
