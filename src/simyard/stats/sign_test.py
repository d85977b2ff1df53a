"""The sign test, for pairs of which each is won, lost or tied."""

from scipy.stats import binom


def sign_test(wins: int, losses: int) -> float:
    """Gives the chance of at least this many wins, if a win were as likely as a loss. Ties are left out."""
    return float(binom.sf(wins - 1, wins + losses, 0.5))
