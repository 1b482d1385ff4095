import json
from html import escape

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from akkad.rules.document import SheetDocument
from akkad.rules.rulebook import BOOK
from sheets.forum.dialects import Dialect
from sheets.forum.export import export_sheet
from sheets.forum.post import Prose
from sheets.forum.rendering import render
from sheets.prose.bbcode import without_citations
from sheets.prose.html import excerpt, prose
from sheets.prose.literal import as_prose, for_programs
from sheets.prose.parsing import parsed
from sheets.prose.writing import FormattedField
from tests.characters import ALICIA
from tests.forum.posts import read

REL = 'rel="nofollow ugc noreferrer"'
HIDDEN = '<span class="spoiler" tabindex="0" title="Spoiler">'
SCRAPS = [
    *(
        "*",
        "**",
        "_",
        "~~",
        "||",
        "\\",
        "\n",
        "\n\n",
        " ",
        "- ",
        "1. ",
        "> ",
        "# ",
        "---",
        "a",
        "Ur",
        "<b>",
        "&",
    ),
    *(
        "[b]",
        "[/b]",
        "[I]",
        "[quote]",
        "[/quote]",
        "[quote=@x]",
        "[list]",
        "[*]",
        "[/list]",
        "[hider=x]",
        "[h1]",
    ),
    *(
        "[spoiler]",
        "[/spoiler]",
        "[noparse]",
        "[color=red]",
        "[url=",
        "]",
        "[",
        "(",
        ")",
        "http://a.example/b_c",
    ),
    *("@everyone", "[@x]", "[img]", "![", "[hr]", "\u200b", "[table]", "[/td]"),
]
scraps = st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join)
TALE = """# The ford
She was *never* **afraid of *the* water**, see [the map](https://example.org/a_b).

A 5 \\* 3 \\[b] day.
\\- not a list
> Go on.
- reeds
- mud
  - deep

1. wade
2. swim
---
The end."""


def inner(text):
    return prose(text).removeprefix('<div class="prose formatted">').removesuffix("</div>")


def posted(text, dialect):
    return "\n".join(render([Prose(text)], dialect))


@pytest.mark.parametrize(
    ("spellings", "html"),
    [
        (
            ["**a** b", "[b]a[/b] b", "[B]a [/B]b", "[color=red][b]a[/B][/color] b"],
            "<p><strong>a</strong> b</p>",
        ),
        (["*a*", "_a_", "[i]a", "[I]a[/i][/b]"], "<p><em>a</em></p>"),
        (["[b]a *b*[/b]", "**a [i]b[/i]**", "[b]a [i]b[/b][/i]"], "<p><strong>a <em>b</em></strong></p>"),
        (["[b]a\n\nb[/b]"], "<p><strong>a</strong></p><p><strong>b</strong></p>"),
        (["[b]a\n\nb"], "<p><strong>a</strong></p><p>b</p>"),
        (
            ["## A\nb", "[h2]A[/h2]b", "[H2]A\r\nb", "[HEADING=2]A[/HEADING]\nb"],
            '<h3 class="size-2">A</h3><p>b</p>',
        ),
        (["> a\nb", ">a\n\nb", "[QUOTE]\na\n[/quote]b"], "<blockquote><p>a</p></blockquote><p>b</p>"),
        (
            ['[QUOTE="Ur, post: 1, member: 2"]a', "[quote=@Ur]a[/quote]", '[quote="Ur" post_id=1]a[/quote]'],
            "<blockquote><p><strong>Ur wrote:</strong>\na</p></blockquote>",
        ),
        (
            ["- a\n- b", "* a\n\n*\xa0b", "[list][*]a[*]b[/list]", "[LIST]\n[*] a\n[*] b", "[*]a\n[*]b"],
            "<ul><li><p>a</p></li><li><p>b</p></li></ul>",
        ),
        (["1. a\n2) b", "[list=1][*]a[*]b"], '<ol start="1"><li><p>a</p></li><li><p>b</p></li></ol>'),
        (["a ||b||", "a [spoiler]b[/spoiler]", "a [ISPOILER]b"], f"<p>a {HIDDEN}b</span></p>"),
        (['[SPOILER="T"]b[/SPOILER]', "[hider=T]\nb"], "<details><summary>T</summary><p>b</p></details>"),
        (
            ["[a](https://x.example/)", "[URL='https://x.example/']a[/URL]", "![a](https://x.example/)"],
            f'<p><a href="https://x.example/" {REL}>a</a></p>',
        ),
        (
            ["http://x.example/_a_.png.", "[img]http://x.example/_a_.png[/img]."],
            f'<p><a href="http://x.example/_a_.png" {REL}>http://x.example/_a_.png</a>.</p>',
        ),
        (["[url=javascript:alert(1)]a[/url]", "[a](//x.example)", "[a](mailto:a@x.example)"], "<p>a</p>"),
        (
            [
                "[table=bordered][row][cell]a[/cell][cell]b[/cell][/row][row][cell]c[/cell][/row][/table]",
                '[TABLE]\n[TR]\n[TH]a[/TH]\n[TD width="9"]b[/TD]\n[/TR]\n[TR]\n[TD]c[/TD]\n[/TR]\n[/TABLE]',
            ],
            "<p>a · b\nc</p>",
        ),
        (
            ["[youtube]https://youtu.be/a-b[/youtube]", "[MEDIA=youtube]a-b[/MEDIA]"],
            f'<p><a href="https://youtu.be/a-b" {REL}>https://youtu.be/a-b</a></p>',
        ),
        (["[abbr=Ur of Gir]Ur[/abbr] [EMAIL]a@x.example[/EMAIL]"], "<p>Ur a@x.example</p>"),
        (["a\nb\n\n\nc"], "<p>a\nb</p><p>\nc</p>"),
    ],
)
def test_markdown_and_bbcode_mean_the_same_however_typed(spellings, html):
    assert [inner(text) for text in spellings] == [html] * len(spellings)


@pytest.mark.parametrize(
    "text",
    [
        "Blades [B], Bows [S]",
        "5 * 3, snake_case_name",
        "[sic] >_< a || b",
        "* sighs *",
        "[list of names]",
        "[row of trees]",
        "#1",
    ],
)
def test_ordinary_writing_is_no_markup(text):
    assert (inner(text), as_prose(text)) == (f"<p>{escape(text)}</p>", text)


def test_html_is_text():
    assert inner("<img src=x> &amp; [hider=<i>]a") == (
        "<p>&lt;img src=x&gt; &amp;amp;</p><details><summary>&lt;i&gt;</summary><p>a</p></details>"
    )


@settings(max_examples=300, deadline=None, derandomize=True)
@given(scraps)
def test_plain_text_looks_as_it_did_and_programs_get_it_back(plain):
    lines = (line.strip(" ") for line in plain.replace("\u200b", "").split("\n"))
    shown = inner(as_prose(plain)).replace("</p><p>", "\n\n").removeprefix("<p>").removesuffix("</p>")
    assert shown == escape("\n".join(lines).strip())
    assert for_programs(as_prose(plain)) == (plain, "plain")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(scraps)
def test_nothing_typed_shows_a_picture_or_mentions_anyone(text):
    assert "<img" not in prose(text)
    for dialect in Dialect:
        assert not any(live in posted(text, dialect) for live in ("@everyone", "[@x", "[img]", "[quote="))


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("guild", "[h1]A[/h1]\n[b]b[/b] [hider=Spoiler]c[/hider]\n[list][*]d[/list]"),
        ("xenforo", "[SIZE=7][B]A[/B][/SIZE]\n[B]b[/B] [ISPOILER]c[/ISPOILER]\n[LIST]\n[*]d\n[/LIST]"),
        ("phpbb", "[size=170][b]A[/b][/size]\n[b]b[/b] (spoiler: c)\n[list][*]d[/list]"),
        ("discord", "# A\n**b** ||c||\n- d"),
        ("plain", "A\nb (spoiler: c)\n- d"),
    ],
)
def test_it_goes_out_in_each_dialects_markup(dialect, expected):
    assert posted("# A\n[b]b[/b] ||c||\n* d", Dialect(dialect)) == expected


@pytest.mark.parametrize(
    ("dialect", "more"),
    [
        ("guild", " ||a|| ~~b~~ [u]c[/u]\n[hider=Later]\n> d\n[/hider]"),
        ("xenforo", " ||a|| ~~b~~ [u]c[/u]\n[hider=Later]\n> d\n[/hider]"),
        ("phpbb", " [u]c[/u]"),
        ("discord", " ||a|| ~~b~~ [u]c[/u]"),
    ],
)
def test_it_reads_back_the_same_alone_and_in_a_sheet(dialect, more):
    tale, dialect = TALE + more, Dialect(dialect)
    assert parsed(posted(tale, dialect)) == parsed(tale)
    reading = read("\n".join(export_sheet(SheetDocument.model_validate(ALICIA), BOOK, dialect, "", tale)))
    assert (parsed(reading.formatted_biography), reading.notes) == (parsed(tale), [])


def test_a_players_own_post_keeps_the_emphasis_of_its_story():
    [sheet] = export_sheet(SheetDocument.model_validate(ALICIA), BOOK, Dialect.PLAIN)
    reading = read(f"{sheet}\n[b]Background[/b]\nShe [i]ran[/i].\nFar.")
    assert (reading.biography, reading.formatted_biography) == ("She ran.\nFar.", "She [i]ran[/i].\nFar.")


def test_long_prose_is_cut_into_posts_that_each_close_their_marks():
    parts = render([Prose(f"||{'Long ago. ' * 500}end||", quoted=True)], Dialect.DISCORD)
    assert [(len(part) <= 2000, part[:4], part[-2:]) for part in parts] == [(True, "> ||", "||")] * 3


@pytest.mark.parametrize("opener", ["> ", "[quote]", "- ", "[list][*]", "[hider=a]"])
def test_nesting_past_eight_is_refused(opener):
    assert FormattedField().clean(opener * 8 + "a")
    with pytest.raises(ValidationError, match="at most 8 deep"):
        FormattedField().clean(opener * 9 + "a")


def test_older_text_at_the_limit_can_still_be_saved():
    assert FormattedField(max_length=6).clean(as_prose("*abcd*")) == "\\*abcd\\*"
    with pytest.raises(ValidationError, match="at most 6 characters"):
        FormattedField(max_length=6).clean("*abcde*")


def test_an_excerpt_gives_no_spoiler_away():
    assert excerpt("# A\nShe ||dies *here*||.\n[hider=x]b[/hider]") == "A She (spoiler). (spoiler)"


def test_a_pasted_post_loses_only_what_it_cites():
    assert without_citations("[quote=A]a[quote]b[/quote][/quote]\n[b]c[/b] [quote]d[/quote]") == (
        "[b]c[/b] [quote]d[/quote]"
    )


@pytest.mark.django_db
def test_a_visitor_gets_a_preview(client):
    assert "<em>a</em>" in client.post("/prose/preview/?of=words", {"words": "*a*"}).text
    assert "at most 20000" in client.post("/prose/preview/", {"text": "a" * 20_001}).text


@pytest.mark.django_db
def test_the_api_takes_a_biography_as_plain_unless_told(client):
    def exported(**story):
        body = json.dumps(ALICIA | {"biography": "*a*"} | story)
        return client.post("/api/v1/export?dialect=discord", body, "application/json").json()["parts"][-1]

    assert exported().endswith("> \\*a\\*")
    assert exported(biography_format="prose").endswith("> *a*")
