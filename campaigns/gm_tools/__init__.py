"""Awards, corrections, rerolls and standing."""
