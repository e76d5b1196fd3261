"""A cell of an etymological dictionary: `Kol mata ‘eye’; Tab maka, maga`."""

import re

_ASIDE = r"‘(?:[^’]|’(?=\w))*’|“[^”]*”|\"[^\"]*\"|(?<= )'[^']*'(?!\w)|\([^()]*\)"
_PIECE = re.compile(rf"(?:{_ASIDE}|[^;,\n])+")
_NAMED = re.compile(r"(\w[\w.’'-]*(?: [A-Z][\w.-]*)*?):? +([^\sA-Z‘“\"].*|[A-Z]\S*(?: [‘“(].*)?)", re.DOTALL)


def reflexes_in(cell: str) -> list[tuple[str, str]]:
    """Each language with its words as typed. What names no language goes on with the one before."""
    found: list[tuple[str, str]] = []
    for piece in _PIECE.findall(cell[:20_000].rstrip(". ")):
        match = _NAMED.fullmatch(piece := piece.strip())
        if match and match[1][0].isupper():
            found.append((match[1], match[2]))
        elif found and piece:
            found[-1] = found[-1][0], f"{found[-1][1]}, {piece}"
    return found
