from django.http import HttpRequest

from accounts.access import registered_user_of
from economy.ledger import wallet_of


def my_wallet(request: HttpRequest) -> dict[str, object]:
    """Give templates the visitor's wallet, which is read only if shown."""
    return {"my_wallet": lambda: (user := registered_user_of(request)) and wallet_of(user.pk)}
