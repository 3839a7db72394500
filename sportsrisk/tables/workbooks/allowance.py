"""What reading a workbook may cost. A few bytes can claim any number of cells, so its size sets the limit."""

from sportsrisk.errors import InputError
from sportsrisk.tables import limits

REMEDY = "Delete any stray rows and columns beyond the table, or save the table alone as CSV."


class Meter:
    """A running count, over all sheets, that refuses the file before the work is done."""

    def __init__(self, most: int, refusal: str) -> None:
        self.left, self.refusal = most, refusal

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise InputError(f"{self.refusal} {REMEDY}")


class Allowance:
    """`unpacked` and `text` count bytes. `steps` are what Python takes one at a time, such as XML tags."""

    def __init__(self, name: str, size: int) -> None:
        self.name = name
        most = min(8_000_000 + 200 * size, limits.MOST_UNPACKED_BYTES)
        over = f"more than {most / 1e6:,.0f} MB, the limit for a file of its size."
        crowded = f"{name} holds far more than a table needs in a file of its size."
        self.unpacked = Meter(most, f"{name} unpacks to {over}")
        self.text = Meter(most, f"The text in the cells of {name} comes to {over}")
        self.steps = Meter(400_000 + 15 * size, crowded)
        self.cells = Meter(min(1_000_000 + 10 * size, limits.MOST_WORKBOOK_CELLS), crowded)
