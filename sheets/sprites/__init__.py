"""Our own 16 by 16 sprites: figures drawn in palette slots, and the costumes that colour them."""
