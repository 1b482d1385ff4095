"""The ways out of the site: Web Push, email and Discord."""
