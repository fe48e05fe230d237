"""Which of the languages that we read a request is written in."""


def language_of(prose: str) -> str:
    """`ko`, `zh` or `en`. Korean and Chinese requests are full of English names, so a few characters decide."""
    hangul = sum("\uac00" <= character <= "\ud7a3" for character in prose)
    han = sum("\u4e00" <= character <= "\u9fff" for character in prose)
    english_words = sum(word.isascii() for word in prose.split())
    if max(hangul, han) <= english_words // 2:
        return "en"
    return "ko" if hangul >= han else "zh"
