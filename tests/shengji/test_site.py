import ast
import re

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import Client

from tests.servers import ROOT

CATALOGS = sorted(settings.LOCALE_PATHS[0].glob("*/LC_MESSAGES/*.po"))


def test_platform_is_no_package():
    """With an `__init__.py` it would hide Python's own `platform` module."""
    assert not (ROOT / "platform" / "__init__.py").exists()


def test_the_migrations_are_current(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize("path", ["/", "/tables/new/", "/nowhere/", "/accounts/login/"])
def test_pages_and_errors_have_a_strict_content_security_policy(db, client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r"(?<= )[^ ;]+(?=;|$)", policy)) == {"'self'", "'none'"}
    assert "unsafe" not in policy


def test_the_language_follows_the_browser_until_it_is_chosen(db):
    client = Client(headers={"Accept-Language": "zh-CN"})
    assert "来一局升级" in client.get("/").text
    assert "Sit down" in client.post("/language/", {"language": "en"}, follow=True).text


def test_a_form_without_its_token_gets_a_page_of_ours(db):
    response = Client(enforce_csrf_checks=True).post("/play/")
    assert (response.status_code, "That page had expired" in response.text) == (403, True)


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.name)
def test_every_text_is_translated_with_its_placeholders_and_compiled(path):
    source, compiled = polib.pofile(path), polib.mofile(path.with_suffix(".mo"))
    assert [entry.msgid for entry in source if not entry.translated()] == []
    for entry in source:
        wanted = set(re.findall(r"{\w+}", entry.msgid_plural or entry.msgid))
        assert all(set(re.findall(r"{\w+}", text)) == wanted for text in translations(entry))
    assert {each.msgid_with_context: translations(each) for each in compiled} == {
        each.msgid_with_context: translations(each) for each in source
    }


@pytest.mark.slow
def test_every_text_in_the_source_is_in_the_catalog():
    """xgettext misses a call inside an f-string."""
    known = {entry.msgid for path in CATALOGS for entry in polib.pofile(path)}
    packages = ("platform", "games", "accounts", "economy")
    trees = (ast.parse(p.read_text()) for each in packages for p in (ROOT / each).rglob("*.py"))
    texts = {
        node.args[0].value
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "gettext", "gettext_lazy", "ngettext")
        and isinstance(node.args[0], ast.Constant)
    }
    assert len(texts) > 500
    assert texts - known == set()


def test_an_unknown_host_gets_a_page_of_ours(db, client):
    response = client.get("/", headers={"Host": "elsewhere.test"})
    assert (response.status_code, "SHENGJI_ALLOWED_HOSTS" in response.text) == (400, True)
