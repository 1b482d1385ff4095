"""Fights for groups that keep their own map."""
