"""Kidou: three stats, six skills, and the comparisons that settle a turn."""
