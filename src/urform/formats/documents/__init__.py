"""One model of a typeset document, and its writers for Word, LaTeX, HTML and Excel."""
