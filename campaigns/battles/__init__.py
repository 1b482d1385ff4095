"""Enemies, forecasts and fights. It imports `campaigns`, and never the other way round."""
