"""One module a lesson, each with its `EXERCISES` by id."""
