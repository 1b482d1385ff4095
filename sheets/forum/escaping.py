"""Keeping text from acting as markup.

No dialect's own escape is enough: a literal tag can be closed from inside, phpBB has none, and Discord
pings through a backslash. So a zero-width space follows each dangerous sign. It is invisible, it breaks
any tag, fence, smiley or mention, and it tells the reader that the sign is the writer's own.
"""

import re
from urllib.parse import quote, urlsplit

GUARD = "\u200b"
_SIGNS = re.compile(r"[\[*_`~|\\<@]|[&:;](?! )|(?<=8)-(?=\))")
_SIGNS_IN_CODE = re.compile(r"[\[`@]")
_MARKDOWN = re.compile(r"[\[\]*_`~|\\<>#]|[&:](?! )|^ *+\d*+[-+.]")


def guarded(text: str) -> str:
    return _SIGNS.sub(rf"\g<0>{GUARD}", text)


def guarded_code(text: str) -> str:
    return _SIGNS_IN_CODE.sub(rf"\g<0>{GUARD}", text)


def spaced_colons(text: str) -> str:
    """RoleplayerGuild draws smilies even in literal text."""
    return re.sub(f":(?! ){GUARD}?", f": {GUARD}", text)


def backslashed(text: str) -> str:
    return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text).replace("@", f"@{GUARD}")


def literal(tag: str, text: str) -> str:
    safe = guarded(text)
    return text if safe == text else f"[{tag}]{safe}[/{tag}]"


def safe_title(text: str) -> str:
    """A fold's title sits inside its tag, where nothing can be escaped."""
    return spaced_colons(guarded_code(text.translate(str.maketrans('[]"', "()”"))))


def safe_url(url: str) -> str | None:
    """A web address with nothing in it that could end a tag, or None for anything else."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.-]+(:\d+)?", parts.netloc):
        return None
    rest = parts._replace(scheme="", netloc="").geturl()
    return f"{parts.scheme}://{parts.netloc}{quote(rest, safe='/?=&%#+,', errors='replace')}"
