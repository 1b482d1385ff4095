"""Private battles against the site. They use the real battle's pages, in a party that shows nowhere."""
