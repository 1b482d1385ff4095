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
from sheets.prose.tree import Style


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
    underline: str = "[u]{}[/u]"
    struck: str = "[s]{}[/s]"
    spoiler: str = "(spoiler: {})"
    heading: str = "[b]{}[/b]"
    titles: tuple[str, ...] = ("{}",) * 3  # the headings of prose, the largest first
    scene_break: str = "---"
    numbers: str = "{}"
    bullets: str = "[list]{}[/list]"
    bullet: str = "[*]{}"
    quote: str = "[quote]{}[/quote]"
    quoted_line: str = "{}"
    monospace: str = "[code]{}[/code]"
    link: str = "[url={url}]{text}[/url]"
    image: str = "[img]{url}[/img]"
    fold: str | None = None
    table: TableTags | None = None

    def styled(self, style: Style) -> str:
        return {
            Style.SPOILER: self.spoiler,
            Style.BOLD: self.bold,
            Style.ITALIC: self.italic,
            Style.UNDERLINE: self.underline,
            Style.STRUCK: self.struck,
        }[style]


_MARKUP = {
    Dialect.GUILD: Markup(
        "RoleplayerGuild",
        150_000,
        text=partial(literal, "noparse"),
        code_text=guild_code,
        address=guild_address,
        title=guild_title,
        spoiler="[hider=Spoiler]{}[/hider]",
        heading="[h3]{}[/h3]",
        titles=("[h1]{}[/h1]", "[h2]{}[/h2]", "[h3]{}[/h3]"),
        scene_break="[hr]",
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
        underline="[U]{}[/U]",
        struck="[S]{}[/S]",
        spoiler="[ISPOILER]{}[/ISPOILER]",
        heading="[SIZE=5][B]{}[/B][/SIZE]",
        titles=tuple(f"[SIZE={size}][B]{{}}[/B][/SIZE]" for size in (7, 6, 5)),
        numbers="[LIST=1]\n{}\n[/LIST]",
        bullets="[LIST]\n{}\n[/LIST]",
        quote="[QUOTE]{}[/QUOTE]",
        monospace="[CODE]{}[/CODE]",
        link="[URL={url}]{text}[/URL]",
        image="[IMG]{url}[/IMG]",
        fold="[SPOILER={title}]\n{}\n[/SPOILER]",
        table=TableTags("[TABLE]{}[/TABLE]", "[TR]{}[/TR]", "[TH]{}[/TH]", "[TD]{}[/TD]"),
    ),
    Dialect.PHPBB: Markup(
        "phpBB",
        60_000,
        struck="(struck out: {})",
        heading="[size=130][b]{}[/b][/size]",
        titles=tuple(f"[size={size}][b]{{}}[/b][/size]" for size in (170, 150, 130)),
        numbers="[list=1]{}[/list]",
    ),
    Dialect.DISCORD: Markup(
        "Discord",
        2_000,
        text=backslashed,
        bold="**{}**",
        italic="*{}*",
        underline="__{}__",
        struck="~~{}~~",
        spoiler="||{}||",
        heading="### {}",
        titles=("# {}", "## {}", "### {}"),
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
        underline="{}",
        struck="(struck out: {})",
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
