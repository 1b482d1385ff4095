"""A board as SVG for pages and as PNG for posts. It draws all that it is given: remove secrets first."""
