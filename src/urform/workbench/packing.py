"""The first page's data, kept small: words as columns, and no evidence until a view asks for it."""

from urform.report.word_data import Data

#: The parts of a proto-form that only a set's card shows.
_EVIDENCE: Data = {"columns": [], "alternatives": [], "inner": {}, "row": []}


def packed(state: Data, results: Data | None) -> Data:
    words = state["words"]
    columns = {name: [word.get(name) for word in words] for name in dict.fromkeys(n for word in words for n in word)}
    sets = {
        cogid: found | {"proto": found["proto"] | _EVIDENCE} if "proto" in found else found
        for cogid, found in state["sets"].items()
    }
    if results:
        results = results | {"laws": results["laws"] | {"languages": {}, "derivations": {}}}
    return state | {"words": columns, "sets": sets, "results": results}
