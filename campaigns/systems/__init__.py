"""The pages of a campaign that plays another game than Akkad."""
