"""NumPy's .npy and .npz files, and SciPy's sparse matrices in .npz. Nothing is unpickled."""

import io

import numpy as np

from vcsearch.formats.document import Document
from vcsearch.formats.objects import from_object
from vcsearch.formats.options import UNDEFINED
from vcsearch.formats.unpacking import reporting_damage, require_length
from vcsearch.model.functions import Functions, as_partial
from vcsearch.model.setsystem import SetSystem


def parse(document: Document) -> SetSystem | Functions:
    with reporting_damage(KeyError, MemoryError, TypeError, what="the NumPy file cannot be read"):
        matrix = np.load(io.BytesIO(document.text), allow_pickle=False)
        if not isinstance(matrix, np.ndarray):
            require_length(sum(member.file_size for member in matrix.zip.infolist()))
            if {"format", "shape", "data"} <= set(matrix):
                from scipy.sparse import load_npz

                matrix = load_npz(io.BytesIO(document.text))
                if hasattr(matrix, "check_format"):
                    matrix.check_format()  # SciPy's compiled code trusts the indices
            elif len(matrix) == 1:
                matrix = np.asarray(*matrix.values())
            else:
                raise document.error(f"it holds {len(matrix):,} arrays, not one; save the matrix alone")
    if document.options.missing == UNDEFINED:
        return as_partial(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())
    return from_object(matrix, document.options)
