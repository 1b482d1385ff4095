"""What the chronicle and a character's record need of each step, kept beside it so that neither unpacks one.

An annal is worked out from what the company saw, and from nothing else that it could not know. It is in no
campaign file. To change its form, add a migration that writes every step's again.
"""
