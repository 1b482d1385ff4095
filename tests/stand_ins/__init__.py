"""Servers on loopback that hold us to what Discord, the push services and mail servers document.

Each is a context manager. Its `environment` makes a real site, as `tests.server` starts one, accept and
trust it; `https.trusting` joins several.
"""
