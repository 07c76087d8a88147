from typing import Protocol

from accounts.auth.sessions import SignIn
from games.tables.wire.messages import CloseCode


class Viewer(Protocol):
    user_id: int
    socket_id: str
    is_spectator: bool
    staff_id: int
    """The member of staff who oversees the table through this socket, or 0."""
    sign_in: SignIn | None

    async def deliver(self, text: str) -> None: ...

    async def dismiss(self, code: CloseCode) -> None: ...
