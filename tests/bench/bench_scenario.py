"""The phase of `bench_battle`, with 100 events pending and with none."""

from statistics import median
from time import process_time

from django.db import transaction

from campaigns.battles.models.battle import unpacked
from tests.battles.war import begin, desk, state_of
from tests.bench.bench_battle import big_map
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import enlist

ROUNDS = 9
TRIGGERS = [
    "round {n}0 starts",
    "a foe enters A-{n} to C-{n}",
    "anyone talks to Foe {n}",
    "Foe {n} is below half",
    "Foe {n} falls",
]


def scripted(text):
    """Each event has a speech of the greatest length, which hardly compresses."""
    lines = ["Win: defeat Foe 1", "Lose: round 30 ends"]
    for number in range(100):
        speech = " ".join(f"{(number * 499 + word) ** 3 % 9973:04}" for word in range(400))
        lines += [f"When {TRIGGERS[number % 5].format(n=number // 5 + 1)}:", f"Narrate: {speech}"]
    return "\n".join([text, *lines])


def test_a_phase_with_100_events(browse, gm, player, campaign, chapter, capsys):
    bases = [GERICHT, ALICIA, ENHEDU]
    company = [enlist(player, bases[n % 3], campaign, name=f"Recruit {n}") for n in range(22)]
    client, plain = browse(gm), big_map().replace("R-", "O-")
    plain = "\n".join(
        f"{line}, called Foe {line.split(':')[0].split('-')[1]}" if line.startswith("Enemy") else line
        for line in plain.splitlines()
    )

    def seconds(text, events):
        with transaction.atomic():
            battle = begin(gm, campaign, *company, text=text)
            desk(client, battle)
            unpacked.cache_clear()
            start = process_time()
            desk(client, battle, "suggest")
            desk(client, battle)
            elapsed = process_time() - start
            state = state_of(battle)
            # A foe may be wounded enough by a counter to fire one, which only adds to the cost.
            assert (state.round, len(state.script), len(state.fired) <= 2) == (2, events, True)
            transaction.set_rollback(True)
        return elapsed

    pairs = [(seconds(plain, 0), seconds(scripted(plain), 100)) for _ in range(1 + ROUNDS)][1:]
    ratio = median(with_events / without for without, with_events in pairs)
    with capsys.disabled():
        print(
            f"\n{'A phase with 100 events, against one with none':<70} = {ratio:5.2f}x (at most 1.1x)",
            end=" ",
        )
    assert ratio <= 1.1
