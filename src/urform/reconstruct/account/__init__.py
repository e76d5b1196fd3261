"""The shortest account of a list: proto-phonemes, and the natural changes that lead from them to each daughter."""
