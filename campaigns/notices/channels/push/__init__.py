"""Web Push, and what a phone needs to install the site."""
