"""Styles and scripts that pages take together. On a phone's line each request costs more than its bytes."""

SITE = (
    "vendor/bootstrap/bootstrap.min.css css/theme.css css/akkad.css css/forms.css css/prose.css "
    "django_htmx/htmx-2.min.js vendor/idiomorph/idiomorph-ext.min.js js/asking.js js/requests.js "
    "js/controls.js js/filter.js js/taps.js js/outbox.js js/busy.js js/typing.js"
)
BATTLE = (
    "css/combat.css css/board.css css/battle.css css/replay.css "
    "js/news.js js/board.js js/camera.js js/battle.js"
)
SCREEN = (
    f"{BATTLE} css/screen.css css/planning.css "
    "js/screen.js js/overlay.js js/peeking.js js/peril.js js/turn.js js/talk.js"
)
BUNDLES = {"site": SITE, "battle": BATTLE, "screen": SCREEN}


def joined_files(bundle: str) -> dict[str, list[str]]:
    """Its stylesheet and its script, each with its sources in order.

    The stylesheet lies in css/, so that a `url()` in a source there means the same in both.
    """
    sources = BUNDLES[bundle].split()
    return {
        f"{kind}/{bundle}.bundle.{kind}": [source for source in sources if source.endswith(f".{kind}")]
        for kind in ("css", "js")
    }
