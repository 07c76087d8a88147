"""Mail through a real server, through one that refuses, and with none."""

import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core import mail
from django.test import Client

from accounts.models import User
from benchmarks.harness.servers import free_port
from shengji.settings import environment
from tests.accounts.test_accounts import sign_in, sign_up
from tests.cast import PASSWORD, new_player
from tests.shengji.console.staff import client_of, new_staff

ADDRESS = "ann@club.test"


class MailServer:
    refusal = None

    def __init__(self):
        self.bodies = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not self.refusal:
            self.bodies.append(
                message_from_bytes(envelope.content, policy=policy.SMTP).get_content()
            )
        return self.refusal or "250 OK"

    def link(self):
        return re.search(r"http\S+", self.bodies[-1])[0]


@pytest.fixture
def smtp(db, settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    controller = Controller(server := MailServer(), "127.0.0.1", settings.EMAIL_PORT)
    controller.start()
    yield server
    controller.stop()


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def words_of(page):
    return re.sub(r"<[^>]*>", "", page.text[page.text.index("<main") :])


@pytest.mark.slow
def test_a_password_is_reset_by_a_mailed_link(smtp, client):
    sign_up(Client(), "Ann", email=ADDRESS)
    assert "We have sent an email" in ask_for_reset(ADDRESS).text
    client.post(client.get(smtp.link()).url, {"password1": "new-secret", "password2": "new-secret"})
    assert sign_in("Ann", "new-secret").status_code == 302


def test_with_no_mail_server_no_link_is_made_or_honoured(db, client):
    user = new_player(email=ADDRESS)
    assert "they can give you a link that signs you in" in ask_for_reset(ADDRESS).text
    assert mail.outbox == []
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    assert "sends no email" in client.get(f"/accounts/password/reset/key/{key}/").text
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert "dummy" in environment.email()["EMAIL_BACKEND"]

    client.force_login(user)
    page = client.post("/accounts/email/", {"email": "b@club.test", "action_add": ""}, follow=True)
    assert "has been sent" not in page.text


@pytest.mark.parametrize(
    ("site_url", "named", "host", "address"),
    [
        ("", [], "other.localhost:666", "http://127.0.0.1:8000"),
        ("", ["club.test"], "club.test:666", "http://club.test:8000"),
        ("", ["club.test"], "other.test", "http://club.test"),
        ("", ["club.test", "lan.test"], "lan.test:8000", "http://lan.test:8000"),
        ("https://play.test", ["play.test"], "play.test:666", "https://play.test"),
    ],
)
def test_a_link_leads_to_the_site_whatever_host_was_asked(
    smtp, settings, site_url, named, host, address
):
    settings.ALLOWED_HOSTS, settings.EXACT_HOSTS, settings.SITE_URL = ["*"], named, site_url
    request = {"HTTP_HOST": host, "SERVER_PORT": "8000"}
    form = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD, "email": ADDRESS}
    Client().post("/accounts/signup/", form, **request)
    assert smtp.link().startswith(f"{address}/accounts/confirm-email/")
    Client().post("/accounts/password/reset/", {"email": ADDRESS}, **request)
    assert smtp.link().startswith(f"{address}/accounts/password/reset/key/")


def test_a_refused_mail_is_owned_up_to_and_reaches_the_dashboard(smtp, client, caplog):
    smtp.refusal = f"554 no mail for {ADDRESS}"
    pages = [client.get(sign_up(client, "Ann", email=ADDRESS).url), ask_for_reset(ADDRESS)]
    for page in pages:
        assert "could not be sent" in page.text
        assert not re.search("has been sent|have sent", page.text)
    dashboard = client_of(new_staff("support")).get("/admin/").text
    assert "in the last 7 days: 2" in dashboard
    assert "SMTPDataError 554" in dashboard
    assert ADDRESS not in dashboard + caplog.text

    smtp.refusal = None
    page = client.post("/accounts/email/", {"email": ADDRESS, "action_send": ""}, follow=True)
    assert "has been sent" in page.text


@pytest.mark.parametrize("refusal", [None, "451 try later"])
def test_no_form_tells_whether_an_address_has_an_account(smtp, refusal):
    owner = Client()
    sign_up(owner, "Ann", email=ADDRESS)
    owner.post(smtp.link())
    smtp.refusal = refusal

    def seen(name, address):
        reset, client = ask_for_reset(address), Client()
        welcome = client.get(sign_up(client, name, email=address).url)
        pages = reset, welcome, client.get("/accounts/email/")
        return [words_of(page).replace(address, "") for page in pages]

    assert seen("Known", ADDRESS) == seen("Unknown", "bob@club.test")


def test_a_stranger_who_gives_an_address_cannot_take_it_from_its_owner(smtp):
    sign_up(owner := Client(), "Ann", email=ADDRESS)
    owner.post(smtp.link())
    sign_up(stranger := Client(), "Bob", email=ADDRESS)
    assert "Another account has confirmed" in stranger.get(smtp.link()).text
    smtp.bodies.clear()
    ask_for_reset(ADDRESS)
    assert ["for Ann" in body for body in smtp.bodies] == [True]
    assert User.objects.get(emailaddress__verified=True).username == "Ann"
