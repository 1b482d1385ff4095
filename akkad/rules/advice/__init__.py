"""Help for someone who is making a character. None of it binds: `creation` says what is legal."""
