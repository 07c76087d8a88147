import json
from unittest.mock import Mock

from tests.clients import Socket


def test_the_tests_own_client_ignores_a_message_that_it_does_not_know():
    messages = [{"type": "weather", "id": "c0"}, {"type": "chat"}, {"type": "done", "id": "c0"}]
    socket = Socket(Mock(recv=Mock(side_effect=map(json.dumps, messages))))
    assert socket.ask("ping") == messages[-1]
