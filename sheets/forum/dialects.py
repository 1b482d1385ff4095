"""How each forum spells each part of a post. In a pattern, {} stands for the content."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from sheets.forum.escaping import (
    backslashed,
    guarded,
    guarded_code,
    guild_address,
    guild_code,
    guild_title,
    literal,
    safe_title,
    whole_address,
)


class Dialect(StrEnum):
    GUILD = "guild"
    XENFORO = "xenforo"
    PHPBB = "phpbb"
    DISCORD = "discord"
    PLAIN = "plain"

    @property
    def markup(self) -> "Markup":
        return _MARKUP[self]

    @property
    def label(self) -> str:
        return self.markup.label


@dataclass(frozen=True)
class TableTags:
    table: str
    row: str
    head: str
    cell: str


@dataclass(frozen=True)
class Markup:
    label: str
    post_length: int | None
    text: Callable[[str], str] = guarded
    code_text: Callable[[str], str] = guarded_code
    address: Callable[[str], str] = whole_address
    title: Callable[[str], str] = safe_title
    bold: str = "[b]{}[/b]"
    italic: str = "[i]{}[/i]"
    heading: str = "[b]{}[/b]"
    bullets: str = "[list]{}[/list]"
    bullet: str = "[*]{}"
    quote: str = "[quote]{}[/quote]"
    quoted_line: str = "{}"
    monospace: str = "[code]{}[/code]"
    link: str = "[url={url}]{text}[/url]"
    image: str = "[img]{url}[/img]"
    fold: str | None = None
    table: TableTags | None = None


_MARKUP = {
    Dialect.GUILD: Markup(
        "RoleplayerGuild",
        150_000,
        text=partial(literal, "noparse"),
        code_text=guild_code,
        address=guild_address,
        title=guild_title,
        heading="[h3]{}[/h3]",
        monospace="[pre]{}[/pre]",
        fold="[hider={title}]\n{}\n[/hider]",
        table=TableTags("[table]{}[/table]", "[row]{}[/row]", "[cell][b]{}[/b][/cell]", "[cell]{}[/cell]"),
    ),
    Dialect.XENFORO: Markup(
        "XenForo",
        10_000,
        text=partial(literal, "PLAIN"),
        bold="[B]{}[/B]",
        italic="[I]{}[/I]",
        heading="[SIZE=5][B]{}[/B][/SIZE]",
        bullets="[LIST]\n{}\n[/LIST]",
        quote="[QUOTE]{}[/QUOTE]",
        monospace="[CODE]{}[/CODE]",
        link="[URL={url}]{text}[/URL]",
        image="[IMG]{url}[/IMG]",
        fold="[SPOILER={title}]\n{}\n[/SPOILER]",
        table=TableTags("[TABLE]{}[/TABLE]", "[TR]{}[/TR]", "[TH]{}[/TH]", "[TD]{}[/TD]"),
    ),
    Dialect.PHPBB: Markup("phpBB", 60_000, heading="[size=130][b]{}[/b][/size]"),
    Dialect.DISCORD: Markup(
        "Discord",
        2_000,
        text=backslashed,
        bold="**{}**",
        italic="*{}*",
        heading="### {}",
        bullets="{}",
        bullet="- {}",
        quote="{}",
        quoted_line="> {}",
        monospace="```\n{}\n```",
        link="[{text}](<{url}>)",
        image="{url}",
    ),
    Dialect.PLAIN: Markup(
        "Plain text",
        None,
        bold="{}",
        italic="{}",
        heading="{}",
        bullets="{}",
        bullet="- {}",
        quote="{}",
        quoted_line="> {}",
        monospace="{}",
        link="{text} ({url})",
        image="{text}: {url}",
    ),
}
