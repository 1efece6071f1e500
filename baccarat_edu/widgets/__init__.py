"""The interactive table, laboratory and drill."""
