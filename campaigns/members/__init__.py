"""Founding a campaign, invitations and roles."""
