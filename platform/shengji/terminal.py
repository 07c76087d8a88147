import locale

from django.utils import translation


def speak_users_language() -> None:
    """For a command: Chinese if the terminal's locale is, and else English."""
    is_chinese = (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
    translation.activate("zh-hans" if is_chinese else "en")
