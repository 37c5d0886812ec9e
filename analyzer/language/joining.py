"""Small words whose spelling depends on the value that they are joined to."""

import re
import unicodedata

# As a catalogue writes a Korean particle: its form after a consonant, and after a vowel.
_PARTICLES = {
    "을(를)": ("을", "를"),
    "이(가)": ("이", "가"),
    "은(는)": ("은", "는"),
    "과(와)": ("과", "와"),
    "(으)로": ("으로", "로"),
}
_PARTICLE = re.compile(f"(.)({'|'.join(map(re.escape, _PARTICLES))})")
# The last syllable when read aloud. Tens and hundreds end in a consonant, as zero does.
_READ_AS = dict(zip("0123456789♣♦♥♠", "영일이삼사오육칠팔구버드트드", strict=True))
_FINAL_L = "\N{HANGUL JONGSEONG RIEUL}"

_HEBREW_AND = re.compile(r"(?<!\S)ו(?=[0-9A-Za-z\u200e\u2066-\u2068])")


def joined(text: str, language: str) -> str:
    """The text with its Korean particles chosen, or with the hyphen of the Hebrew "and"."""
    if language == "ko":
        return _PARTICLE.sub(_with_particle, text)
    if language == "he":
        return _HEBREW_AND.sub("ו\N{HEBREW PUNCTUATION MAQAF}", text)
    return text


def _with_particle(found: re.Match[str]) -> str:
    last, both = found.groups()
    syllable = _READ_AS.get(last, last)
    if not "가" <= syllable <= "힣":
        return found[0]  # there is no telling how a foreign name is said
    final = unicodedata.normalize("NFD", syllable)[2:]
    after_consonant, after_vowel = _PARTICLES[both]
    like_a_vowel = not final or (final == _FINAL_L and both == "(으)로")
    return last + (after_vowel if like_a_vowel else after_consonant)
