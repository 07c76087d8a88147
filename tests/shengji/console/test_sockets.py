"""What staff do reaches open sockets."""

import re

from benchmarks.harness.servers import wait_for
from tests.cast import PASSWORD
from tests.clients import Visitor, seat_friends
from tests.shengji.console.staff import confirmed


def test_sanctions_and_announcements_reach_open_sockets_and_staff_watch_blind(new_site):
    new_site.env["SHENGJI_PACE"] = "0.2"
    new_site.serve()
    wait_for(lambda: "first-run" in new_site.log.read_text(), "the link")
    link = next(word for word in new_site.log.read_text().split() if "first-run" in word)
    staff, learner, *friends = (new_site.enter_context(Visitor(new_site.url)) for _ in range(4))
    staff.post(
        link.removeprefix(new_site.url), username="Boss", password1=PASSWORD, password2=PASSWORD
    )
    seat_friends(friends)
    host, guest = (friend.connect() for friend in friends)
    player = guest.until(lambda view: True)["seats"][1]["player"]

    staff.post(
        f"/admin/accounts/user/{player}/sanction/", **confirmed(kind="mute", until="2099-01-01")
    )
    assert guest.ask("say", phrase="hello")["code"] == "muted"
    staff.post(f"/admin/accounts/user/{player}/sanction/", **confirmed(kind="ban"))
    assert guest.close_code() == 4403

    learner.post("/learn/")
    learner.connect().ask("start")
    assert friends[0].connect(f"{learner.code}/oversee").close_code() == 4403
    seen = staff.connect(f"{learner.code}/oversee").until(lambda view: "round" in view)
    assert (seen["watching"], any(seen["round"]["hand"].values())) == (True, False)

    colleague = new_site.enter_context(Visitor(new_site.url))
    colleague.post(
        "/accounts/signup/", username="Colleague", password1=PASSWORD, password2=PASSWORD
    )
    page = re.search(r"/admin/accounts/user/\d+/", staff.get("/admin/accounts/user/?q=Colleague"))[
        0
    ]
    staff.post(f"{page}roles/", **confirmed(is_superuser="on"))
    overseeing = colleague.connect(f"{learner.code}/oversee")
    overseeing.until(lambda view: view["watching"])
    staff.post(f"{page}roles/", **confirmed())
    assert overseeing.close_code() == 4403

    staff.post("/admin/begin-maintenance/", **confirmed())
    while (message := host.receive())["type"] != "notices":
        pass
    assert message["maintenance"]
