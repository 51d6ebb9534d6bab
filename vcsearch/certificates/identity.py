"""How a certificate identifies points and systems. Stored certificates depend on every detail."""

import hashlib
import json
import numbers
from collections.abc import Hashable, Mapping

import numpy as np

from vcsearch.model.setsystem import SetSystem
from vcsearch.support.integers import to_text


def encode_label(label: Hashable) -> object:
    """A JSON value for the label. Only text stands for itself, so 1 and "1" differ.

    >>> [encode_label(label) for label in ("1", 1, (1, "a"))]
    ['1', {'int': '1'}, {'tuple': [{'int': '1'}, 'a']}]
    """
    if type(label) is str:
        return label
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, str):
        return str.__str__(label)
    if isinstance(label, numbers.Integral) and not isinstance(label, bool):
        return {"int": to_text(int(label))}
    if isinstance(label, tuple):
        return {"tuple": list(map(encode_label, label))}
    if isinstance(label, frozenset):
        return {"frozenset": sorted(map(encode_label, label), key=canonical)}
    # The default repr holds a memory address, which no later run could match.
    kind = type(label)
    return {kind.__name__: "" if kind.__repr__ is object.__repr__ else repr(label)}


def label_as_text(encoded: object) -> str:
    """An encoded label, for a message.

    >>> label_as_text(encode_label((1, "a")))
    '(1, a)'
    """
    if isinstance(encoded, dict):
        return ", ".join(map(label_as_text, encoded.values()))
    return f"({', '.join(map(label_as_text, encoded))})" if isinstance(encoded, list) else str(encoded)


def canonical(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def content_hash(system: SetSystem, labels: list[object], origin: Mapping[str, str]) -> str:
    """SHA-256 of the structure, the points' encoded labels and the options that the file was read with."""
    return hashlib.sha256((system.digest() + canonical(labels) + canonical(origin)).encode()).hexdigest()
