"""The optional Grancrest country that a company may rule."""
