"""Roll-under: five stats, and a die that must not come up higher."""
