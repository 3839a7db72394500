"""The XML parts of a zipped workbook, read as a stream and within its allowance."""

import zipfile
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from sportsrisk.tables.workbooks.allowance import Allowance

CHUNK = 1 << 20
_DEEPEST = 100

Attributes = dict[str, str]


class Package:
    """A zip whose parts are found whatever the case of their names, as Excel finds them."""

    def __init__(self, archive: zipfile.ZipFile, allowance: Allowance) -> None:
        self.archive, self.allowance = archive, allowance
        self.parts = {_key(part.filename): part for part in archive.infolist()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self.parts

    def chunks(self, name: str) -> Iterator[bytes]:
        part = self.parts[_key(name)]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("zipfile puts no bound on what other methods unpack at once")
        self.allowance.unpacked.spend(part.file_size)  # zipfile never returns more than this.
        self.allowance.steps.spend(100)
        with self.archive.open(part) as file:
            while chunk := file.read(CHUNK):
                yield chunk

    def elements(self, name: str, *wanted: str) -> list[tuple[str, Attributes]]:
        """The names and attributes of a part's elements that are `wanted`, each given as `parent/element`."""
        finder = _Finder(self.allowance, wanted)
        if name in self:
            finder.read(self.chunks(name))
        return finder.found


class Walker:
    """Calls `open`, `text` and `close` through a document. Element names come without their prefixes."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.path = [""]  # The elements around the one that is opened or closed.
        self._fed = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.text, _refuse_entities

    def open(self, name: str, attributes: Attributes) -> None:
        pass

    def text(self, text: str) -> None:
        pass

    def close(self, name: str) -> None:
        pass

    def read(self, chunks: Iterable[bytes]) -> None:
        for chunk in chunks:
            self.feed(chunk)
        self._parser.Parse(b"", True)

    def feed(self, chunk: bytes) -> None:
        self.allowance.steps.spend(chunk.count(b"<") + chunk.count(b"=") // 4)
        self._parser.Parse(chunk)
        self._fed += len(chunk)
        if self._fed - self._parser.CurrentByteIndex > 2 * CHUNK:
            raise ValueError("an endless tag, which expat would read again with every chunk")

    def _start(self, name: str, attributes: Attributes) -> None:
        name = name.rpartition(":")[2]
        self.open(name, attributes)
        self.path.append(name)
        if len(self.path) > _DEEPEST:
            raise ValueError("nested too deeply")

    def _end(self, _: str) -> None:
        self.close(self.path.pop())


class _Finder(Walker):
    def __init__(self, allowance: Allowance, wanted: tuple[str, ...]) -> None:
        super().__init__(allowance)
        self.wanted = wanted
        self.found: list[tuple[str, Attributes]] = []

    def open(self, name: str, attributes: Attributes) -> None:
        if f"{self.path[-1]}/{name}" in self.wanted:
            self.allowance.steps.spend(2)
            self.found.append((name, unprefixed(attributes)))


def unprefixed(attributes: Attributes) -> Attributes:
    return {name.rpartition(":")[2]: value for name, value in attributes.items()}


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


def _refuse_entities(*_: object) -> None:
    raise ValueError("a document type, whose entities could unfold without end")
