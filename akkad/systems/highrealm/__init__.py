"""Highrealm: fourteen stats, a hundred levels, and battles counted down by initiative."""
