from django import template

register = template.Library()


@register.filter
def chance(probability: float) -> str:
    """Only what is certain reads 0% or 100%."""
    if 0 < probability < 0.001:
        return "<0.1%"
    if 0.999 < probability < 1 - 1e-12:
        return ">99.9%"
    return f"{probability * 100:.1f}".removesuffix(".0") + "%"
