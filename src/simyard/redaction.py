"""Takes keys and passwords out of text that is about to be stored or shown."""

import os
import re
from urllib.parse import quote, quote_plus

HIDDEN = "[key]"
MIN_CHARS, MIN_CHARS_OF_A_WORD = 8, 16
_SECRET_VARIABLE = re.compile(r"(?:^|_|API)(?:KEYS?|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(?:_|\d*$)", re.I)
# A key need not come from the environment, so an error also loses whatever stands where keys are sent.
_PLACES_OF_KEYS = re.compile(
    r"(?<=://)[^/\s@]+(?=@)"
    r"|(?<=[?&])[\w.-]{1,60}=[^&\s'\"<>]+"
    r"|\bbearer [\w.~+/=-]{12,}"
    r"|\b(?:sk-|hf_|gsk_|xai-|AIza)[\w-]{16,}",
    re.I,
)
_KEY_IN_SETTINGS = re.compile(r"""(?:key|token|secret|password)["']?\s{0,4}[:=]\s{0,4}["']?([\w./+=-]{8,})""", re.I)
_from_settings: set[str] = set()


def remember_keys_in(settings: str) -> None:
    """Has the keys that a user's settings file holds hidden in errors from now on."""
    _from_settings.update(_KEY_IN_SETTINGS.findall(settings))


def is_secret_variable(name: str) -> bool:
    return bool(_SECRET_VARIABLE.search(name))


def without_known_keys(text: str) -> str:
    """Hides the values of the environment's keys. A short plain word stays, since a reply may use it by chance."""
    return _hide(text, [key for key in _keys() if len(key) >= MIN_CHARS_OF_A_WORD or re.search(r"\d", key)])


def without_secrets(message: str) -> str:
    """Hides the environment's keys, an address's password and query, and whatever has the form of a key."""
    return _PLACES_OF_KEYS.sub(HIDDEN, _hide(message, [*_keys(), *_from_settings]))


def _keys() -> list[str]:
    values = (os.environ[name].strip() for name in os.environ if is_secret_variable(name))
    return [value for value in values if len(value) >= MIN_CHARS]


def _hide(text: str, keys: list[str]) -> str:
    for key in sorted(keys, key=len, reverse=True):
        for spelling in (key, quote(key, errors="replace"), quote_plus(key, errors="replace")):
            text = text.replace(spelling, HIDDEN)
    return text
