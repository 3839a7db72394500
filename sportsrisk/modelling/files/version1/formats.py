"""The formats inside a version 1 file, read as data. No class that they name is imported or built."""

import json
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
from numpy.lib import format as npy

from sportsrisk.modelling.files.archive import Archive
from sportsrisk.modelling.files.fields import require


@dataclass(frozen=True)
class SkopsObject:
    """An object in a skops file. `object[name]` decodes one of its attributes."""

    node: dict[str, Any]
    archive: Archive

    @property
    def path(self) -> str:
        return f"{self.node['__module__']}.{self.node['__class__']}"

    def __getitem__(self, name: str) -> Any:
        return _decode(self.node["content"]["content"][name], self.archive)


def read_skops(archive: Archive) -> SkopsObject:
    return SkopsObject(archive.parse_json("schema.json"), archive)


def read_npz(data: bytes) -> dict[str, Any]:
    with Archive(data) as archive:
        return {name.removesuffix(".npy"): _read_npy(archive.unpack(name)) for name in archive.namelist()}


def read_keras_weights(data: bytes, encoder_layers: int, has_classifier: bool) -> list[np.ndarray]:
    """Return each layer's kernel and bias from Keras's HDF5 file."""
    # It comes with Keras, and like Keras is loaded only for a network.
    import h5py

    def numbered(kind: str, numbers: range) -> list[str]:
        return [f"{kind}_{number}" if number else kind for number in numbers]

    layers = numbered("dense", range(encoder_layers))
    if has_classifier:
        layers += numbered("conv1d", range(2)) + numbered("dense", range(encoder_layers, encoder_layers + 2))
    with h5py.File(BytesIO(data)) as file:
        arrays = [file[f"layers/{layer}/vars/{number}"] for layer in layers for number in range(2)]
        require(not any(array.external or array.is_virtual for array in arrays), "weights inside the file")
        require(sum(array.nbytes for array in arrays) <= len(data), "uncompressed weights")
        return [array[()] for array in arrays]


def _decode(node: dict[str, Any], archive: Archive) -> Any:
    match node["__loader__"]:
        case "JsonNode":
            require(not node["content"].lstrip().startswith(("[", "{")), "a single value")
            return json.loads(node["content"])
        case "ListNode" | "TupleNode":
            return [_decode(item, archive) for item in node["content"]]
        case "NdArrayNode":
            return _read_npy(archive.unpack(node["file"]))
        case "BytesNode":
            return archive.unpack(node["file"])
        case "DictNode":
            return {name: _decode(item, archive) for name, item in node["content"].items()}
    return SkopsObject(node, archive)


def _read_npy(data: bytes) -> Any:
    """Return an array, or a plain value if it has no axes. `np.load` would allocate what the header claims."""
    stream = BytesIO(data)
    require(npy.read_magic(stream) == (1, 0), "NumPy's first format")
    shape, is_fortran, dtype = npy.read_array_header_1_0(stream)
    array = np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape, order="F" if is_fortran else "C")
    return array if array.ndim else array.item()
