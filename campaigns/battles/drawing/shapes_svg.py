"""Shapes as SVG."""

from functools import lru_cache

from campaigns.battles.drawing.shapes import Art, Shape


@lru_cache(maxsize=2048)
def _shape(shape: Shape) -> str:
    if shape.kind == "circle":
        place = 'cx="{:g}" cy="{:g}" r="{:g}"'.format(*shape.points[0], shape.radius)
    else:
        place = 'points="{}"'.format(" ".join(f"{x:g},{y:g}" for x, y in shape.points))
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width:g}"' if shape.stroke else ""
    return f'<{shape.kind} {place} fill="{shape.fill or "none"}"{stroke}/>'


def art_svg(art: Art) -> str:
    return "".join(map(_shape, art))
