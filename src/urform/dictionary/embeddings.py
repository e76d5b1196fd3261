"""Sentence embeddings as one more way for two glosses to agree."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from urform.core.errors import InputError, Place, import_extra
from urform.core.parallel import parallel_map, spans

#: From glosses to a vector of length 1 for each.
Encoder = Callable[[Sequence[str]], np.ndarray]
_FILES = ("tokenizer.json", "onnx/model.onnx")
_MOST_TOKENS, _BATCH, _BLOCK = 48, 32, 512
_SHARPNESS, _NEAR = 12.5, 0.7  # an entry whose best cosine is far below the second spends little on any other


def sentence_encoder(model: str) -> Encoder:
    """A mean-pooled model in ONNX form: a folder, or a name on the Hugging Face hub, from which it is downloaded."""
    runtime, tokenizers = import_extra("onnxruntime", "embeddings"), import_extra("tokenizers", "embeddings")
    tokenizer_file, model_file = _files(model)
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        tokenizer, session = (
            tokenizers.Tokenizer.from_file(tokenizer_file),
            runtime.InferenceSession(model_file, options),
        )
    except Exception as error:  # neither library has a narrower type
        raise InputError(f"The model cannot be loaded ({error}).", "Download it again.", Place(model)) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)

    def encode_batch(texts: list[str]) -> np.ndarray:
        encoded = [tokenizer.encode(text) for text in texts]
        for each in encoded:
            each.pad(max(map(len, encoded)))
        ids, mask = np.array([each.ids for each in encoded]), np.array([each.attention_mask for each in encoded])
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        states = session.run(None, {wanted.name: given[wanted.name] for wanted in session.get_inputs()})[0]
        sums = (states * mask[..., None]).sum(1)
        return (sums / np.linalg.norm(sums, axis=1, keepdims=True)).astype(np.float32)

    def encode(glosses: Sequence[str]) -> np.ndarray:
        texts = sorted(set(glosses), key=lambda text: (len(text), text))
        batches = parallel_map(encode_batch, [texts[start:stop] for start, stop in spans(len(texts), _BATCH)])
        vectors = dict(zip(texts, np.concatenate(batches), strict=True))
        return np.array([vectors[gloss] * bool(gloss) for gloss in glosses])

    return encode


class Neighbourhood:
    """Two dictionaries' embeddings as a channel of meaning. It takes a product of matrices, a block at a time."""

    def __init__(self, first: np.ndarray, second: np.ndarray, most: int) -> None:
        self._first, self._second, most = first, second, min(most, len(second))
        self._rows, self._columns, most_similar, weighed = (
            np.ones(len(first)),
            np.ones(len(second)),
            [],
            np.zeros(len(second)),
        )
        for start, stop in spans(len(first), _BLOCK):
            block = _affinity(first[start:stop] @ second.T)
            self._rows[start:stop] += block.sum(1)
            self._columns += block.sum(0)
            weighed += self._rows[start:stop] ** -0.5 @ block
            most_similar.append(np.argpartition(-block, most - 1, axis=1)[:, :most].ravel())
        self.shortlist = np.stack([np.repeat(np.arange(len(first)), most), np.concatenate(most_similar)], 1)
        self.total = float(weighed @ self._columns**-0.5)

    def products(self, pairs: np.ndarray) -> np.ndarray:
        x, y = pairs.T
        blocks = (slice(*span) for span in spans(len(pairs), 16 * _BLOCK))
        cosines = np.concatenate([np.einsum("ij,ij->i", self._first[x[at]], self._second[y[at]]) for at in blocks])
        return _affinity(cosines) / np.sqrt(self._rows[x] * self._columns[y])


def _affinity(cosines: np.ndarray) -> np.ndarray:
    return np.exp(_SHARPNESS * (cosines - _NEAR))


def _files(model: str) -> list[str]:
    if Path(model).is_dir():
        return [str(Path(model) / name) for name in _FILES]
    hub = import_extra("huggingface_hub", "embeddings")
    try:
        return [hub.hf_hub_download(model, name) for name in _FILES]
    except (OSError, ValueError) as error:
        remedy = f"Give a folder or a model that has {' and '.join(_FILES)}, and check the connection."
        raise InputError(f"The model {model} could not be fetched from the Hugging Face hub.", remedy) from error
