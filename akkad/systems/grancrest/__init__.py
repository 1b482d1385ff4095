"""The optional country rules of the Grancrest RPG."""
