"""The small words of English by which a post is parsed."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _set("a an the this that another each every any some")
OWNERS = _set("her his their my its our your")
SUBJECTS = _set("she he they i we")
OBJECTS = _set("him her it them")
SELVES = _set("herself himself myself themselves themself self")
JOINTS = _set(", ; | - ( ) and then but so before after while as when once since until because though or")
SUBORDINATING = _set("as when once since until because though")
TOWARD = _set("to into onto")
AIMING = _set("at on upon against vs versus toward towards")
NEAR = _set("next adjacent beside alongside near behind by up")
PREPOSITIONS = (
    TOWARD
    | AIMING
    | NEAR
    | _set("with using via through from for of in off out over around past between across under like")
)
HELPERS = _set(
    "will ll shall is am are m s does do did gonna going tries try tried attempts attempt decides decide "
    "proceeds chooses opts be to also just now first again still instead simply then finally next please"
)
# Before a verb, these make it something that is not being done now.
UNREAL = _set(
    "not never without cannot t nor no can could might may "
    "should would had have has been was were ready readies "
    "prepared prepares preparing about wants wanted hoping hopes waiting eager itching dares daring unable "
    "rather than of"
)
QUESTIONS = _set("can could should would is are does do did will what who where when why how anyone")
CORRECTIONS = _set("edit actually scratch correction oops nvm meant")
ANY_FOE = _set("enemy foe opponent target one")
NEAREST = _set("nearest closest adjacent nearby same poor")
LOCKS = _set("door chest lock gate")
# What is seized, and the way that one escapes. "Seizes the moment" and "escapes the blow" are story.
PRIZES = _set("gate gates throne fort keep castle tower bridge village objective tile point position it")
EXITS = _set("map field battle battlefield exit gate door edge tile safety")
# "With a roar" names no weapon, and "and grins" is no command.
MANNERS = _set(
    "roar cry shout yell snarl grunt grin smile sigh laugh curse flourish flick wave prayer everything all "
    "might strength fury gusto force care both"
)
GESTURES = _set(
    "says shouts calls yells whispers mutters grins smiles smirks sighs nods laughs looks glances watches "
    "turns stops stands stays holds remains ends braces keeps raises takes catches hopes is has does"
)
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
STEPS = _set("tile tiles square squares space spaces step steps")
DIRECTIONS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}
DIRECTIONS |= dict(zip(("up", "down", "left", "right"), DIRECTIONS.values(), strict=True))
SMALL = (
    ARTICLES | OWNERS | SUBJECTS | OBJECTS | JOINTS | PREPOSITIONS | HELPERS
    | _set("if who which twice hard too here there down back away forward ahead else otherwise ooc")
)  # fmt: skip


def is_small(word: str) -> bool:
    """Whether it can be passed over in the search for what a verb is done to."""
    return word in SMALL or word.endswith("ly") or not word[:1].isalnum()
