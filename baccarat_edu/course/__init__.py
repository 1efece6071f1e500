"""Teaching: exercise checks, the two editions of the lessons, and homework."""
