"""The widgets: the table, why, the laboratory, the drill and explore."""
