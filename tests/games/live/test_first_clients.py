"""A program that knows only release 0.1.0's socket, beside someone who pauses and takes back."""

from tests.clients import Visitor, is_my_turn, is_over, seat_friends

PHASES = {"dealing", "burying", "playing", "finished"}
STAGES = {"gathering", "round", "between_rounds", "series_over"}


class FirstClient:
    """It moves once for each `turn`, by the first hint, and takes any refusal for a fault."""

    def __init__(self, socket):
        self.socket, self.turns = socket, set()

    def look(self):
        self.socket.ask("ping")
        view = self.socket.view
        assert view["stage"] in STAGES
        assert view["round"]["phase"] in PHASES
        if is_my_turn(view) and view["turn"] not in self.turns:
            self.turns.add(view["turn"])
            assert self.socket.ask(**self.socket.hinted_move())["type"] == "done"


def test_it_plays_a_round_through_a_pause_and_a_take_back(new_site):
    new_site.env["SHENGJI_PACE"] = "0.1"
    new_site.serve()
    with Visitor(new_site.url) as host, Visitor(new_site.url) as program:
        seat_friends([host, program], take_backs="on", bots="novice")
        new, old = host.connect(), FirstClient(program.connect())
        new.ask("start")
        old.socket.until(lambda view: "round" in view)
        plays = 0
        while not is_over(view := new.until(lambda view: is_awaited(view) or is_over(view))):
            if not is_my_turn(view):
                old.socket.until(lambda its: its["seq"] >= view["seq"])
                old.look()
                new.until(lambda later: later["seq"] > view["seq"])
                continue
            assert new.ask(**new.hinted_move())["type"] == "done"
            plays += view["round"]["phase"] == "playing"
            if plays == 2:
                assert new.ask("pause", on=True)["type"] == "done"
                old.look()
                new.ask("pause", on=False)
            elif plays in (4, 5):
                assert new.ask("take_back", turn=new.view["turn"])["type"] == "done"
                old.look()
                if plays == 4:
                    # The program says nothing, which refuses.
                    new.until(lambda later: "take_back" not in later)
                    continue
                # Its owner agrees for it.
                old.socket.ask("answer", seq=new.view["take_back"]["seq"], agrees=True)
                assert new.until(is_my_turn)["round"]["hand"] == view["round"]["hand"]
        assert old.socket.until(is_over)["round"]["result"] == view["round"]["result"]
        assert plays > 5


def is_awaited(view):
    return view.get("round", {}).get("to_move") in (0, 1)
