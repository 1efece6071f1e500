"""A second implementation, deliberately naive. It shares no logic with the package."""

from collections import Counter


def standard_player(total):
    return total <= 5


def standard_banker(total, third):
    if third is None:
        return total <= 5
    if total == 3:
        return third != 8
    if total == 4:
        return 2 <= third <= 7
    if total == 5:
        return 4 <= third <= 7
    if total == 6:
        return third in (6, 7)
    return total <= 2


def play(values, player_draws=standard_player, banker_draws=standard_banker):
    """Both hands' values, from six values in shoe order."""
    player, banker, rest = [values[0], values[2]], [values[1], values[3]], list(values[4:])
    if sum(player) % 10 < 8 and sum(banker) % 10 < 8:
        third = None
        if player_draws(sum(player) % 10):
            third = rest.pop(0)
            player.append(third)
        if banker_draws(sum(banker) % 10, third):
            banker.append(rest.pop(0))
    return player, banker


def winner(player_total, banker_total):
    if player_total == banker_total:
        return "tie"
    return "player" if player_total > banker_total else "banker"


def counts(shoe, player_draws=standard_player, banker_draws=standard_banker):
    """Six-card sequences by winner: nested loops over values, stopping where the round does."""
    left, size, found = list(shoe), sum(shoe), Counter(banker=0, player=0, tie=0)

    def each_value():
        for value in range(10):
            if ways := left[value]:
                left[value] -= 1
                yield value, ways
                left[value] += 1

    for a, ways_a in each_value():
        for b, ways_b in each_value():
            for c, ways_c in each_value():
                for d, ways_d in each_value():
                    ways = ways_a * ways_b * ways_c * ways_d
                    player, banker = (a + c) % 10, (b + d) % 10
                    natural = player >= 8 or banker >= 8
                    if not natural and player_draws(player):
                        for e, ways_e in each_value():
                            final = (player + e) % 10
                            if banker_draws(banker, e):
                                for f, ways_f in each_value():
                                    found[winner(final, (banker + f) % 10)] += (
                                        ways * ways_e * ways_f
                                    )
                            else:
                                found[winner(final, banker)] += ways * ways_e * (size - 5)
                    elif not natural and banker_draws(banker, None):
                        for e, ways_e in each_value():
                            found[winner(player, (banker + e) % 10)] += ways * ways_e * (size - 5)
                    else:
                        found[winner(player, banker)] += ways * (size - 4) * (size - 5)
    return dict(found)
