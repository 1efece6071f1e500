"""The game itself: cards, rules, rounds and bets, on the standard library alone."""
