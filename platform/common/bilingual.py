"""Words that are stored now, and read later by someone whose language is not yet known."""

from collections.abc import Callable
from typing import TypeAlias

from django.utils import translation

LazyText: TypeAlias = Callable[[], object]
"""Called once in each language, so it must translate when it is called and not before."""


def in_both_languages(words: LazyText) -> tuple[str, str]:
    """Return the text in Chinese, and in English."""
    with translation.override("zh-hans"):
        chinese = str(words())
    with translation.override("en"):
        return chinese, str(words())


def in_readers_language(chinese: str, english: str) -> str:
    return chinese if (translation.get_language() or "").startswith("zh") else english
