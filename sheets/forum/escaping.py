"""Keeping text from acting as markup.

No dialect's own escape is enough: a literal tag can be closed from inside, phpBB has none, and Discord
pings through a backslash. So a zero-width space follows each dangerous sign. It is invisible, it breaks
any tag, fence, smiley or mention, and it tells the reader that the sign is the writer's own.
Web addresses and times of day are left whole.
"""

import re
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

GUARD = "\u200b"
LONGEST_URL = 800
# An address ends at any sign that could end a tag, a fence or an emphasis.
ADDRESS = re.compile(r'(\b(?:https?://|www\.)[^\s\[\]<>"`|*\\]+)', re.IGNORECASE)
_COLON = r"(?!(?<=\d):\d\d(?!\d)):(?! )"
_SIGNS = re.compile(rf"[\[*_`~|\\<@]|[&;](?! )|{_COLON}|(?<=8)-(?=\))")
_SIGNS_IN_CODE = re.compile(r"[\[`@]")
_MARKDOWN = re.compile(rf"[\[\]*_`~|\\<>#]|&(?! )|{_COLON}|^ *+\d*+[-+.]")


def _with_guard(sign: re.Match[str]) -> str:
    return sign[0] + GUARD


def guarded(text: str) -> str:
    return _SIGNS.sub(_with_guard, text)


def guarded_code(text: str) -> str:
    return _SIGNS_IN_CODE.sub(_with_guard, text)


def guild_code(text: str) -> str:
    """RoleplayerGuild draws a colon and a name as a smiley, even in literal text."""
    return re.sub(_COLON, f":{GUARD}", guarded_code(text))


def whole_address(address: str) -> str:
    """Percent-encoding disarms a sign, and the address still leads to the same place."""
    return re.sub("@(?=everyone|here)", "%40", address)


def guild_address(address: str) -> str:
    return re.sub(":(?=[A-Za-z])", "%3A", whole_address(address))


def backslashed(text: str) -> str:
    return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text).replace("@", f"@{GUARD}")


def literal(tag: str, text: str) -> str:
    safe = guarded(text)
    return text if safe == text else f"[{tag}]{safe}[/{tag}]"


def safe_title(text: str) -> str:
    """A fold's title sits inside its tag, where nothing can be escaped."""
    return guild_code(text.translate(str.maketrans('[]"', "()”")))


def guild_title(text: str) -> str:
    """RoleplayerGuild escapes a title twice, so these signs would show as `&lt;` and the like."""
    return safe_title(text.translate(str.maketrans("<>'&", "‹›’＆")))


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


def is_local(url: str) -> bool:
    """Whether the address, judged by its text, is one that only this machine or its network can open."""
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".internal", ".home.arpa"))
