"""The rules that bind a new character, and only a new one."""
