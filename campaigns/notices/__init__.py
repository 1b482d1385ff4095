"""Telling people what waits for them: in the inbox, and through each channel that they have set up."""
