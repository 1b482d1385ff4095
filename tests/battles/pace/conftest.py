from tests.battles.pace.tempo import war  # noqa: F401
