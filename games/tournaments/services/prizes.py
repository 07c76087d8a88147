"""Paying a finished tournament's prizes, which come from the house."""

from django.utils.translation import gettext_lazy as _

from economy import ledger
from economy.ledger import HOUSE, Posting, available
from economy.models import Transfer
from games.tournaments.models import Tournament
from games.tournaments.services.notifications import tell_of
from games.tournaments.standings import Standings


def pay_prizes(tournament: Tournament) -> None:
    standings = Standings(tournament)
    postings = [
        Posting(Transfer.Kind.PRIZE, HOUSE, available(member.user_id), coins)
        for pair, coins in standings.prizes.items()
        for member in standings.pairs[pair].members.all()
        if member.user.is_registered
    ]
    ledger.post(f"tournament:{tournament.pk}:prizes", postings)
    winner_ids = [each.target.user_id for each in postings if each.target.user_id]
    tell_of(tournament, winner_ids, _("Your prize has been paid into your wallet."))
