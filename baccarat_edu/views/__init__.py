"""How things draw themselves in a notebook."""
