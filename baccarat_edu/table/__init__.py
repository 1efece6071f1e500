"""Playing for chips: limits, bettors, the table and betting systems."""
