"""`sportsrisk forecast`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import sportsrisk
from sportsrisk.cli import options


def _column(what: str) -> Any:
    return Option(metavar="COL", help=f"The column of {what}.", rich_help_panel=options.READING)


def forecast(
    file: Annotated[Path, Argument(metavar="FILE", help="A boat's log: a table, GPX or NMEA 0183.")],
    reading: options.Reading,
    time: Annotated[str | None, _column("the time")] = None,
    speed: Annotated[str | None, _column("the boat's speed")] = None,
    heading: Annotated[str | None, _column("the heading or course")] = None,
    wind_speed: Annotated[str | None, _column("the true wind speed")] = None,
    wind_direction: Annotated[str | None, _column("the true wind direction")] = None,
    method: Annotated[str, Option(metavar="NAME", help="recommended, or paper.")] = "recommended",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A .csv or .xlsx file for the readings and forecasts.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Forecast a boat's next speed and heading, tested on the last 20% of its log."""
    from sportsrisk.tables import table_bytes, write_whole
    from sportsrisk.tasks.race.logs.tracks import open_log

    result = sportsrisk.forecast(
        open_log(file, **reading.options),
        time=time,
        speed=speed,
        heading=heading,
        wind_speed=wind_speed,
        wind_direction=wind_direction,
        method=method,
        choices=reading.choices(),
    )
    options.emit_notes([*result.log.sources_in_words, *result.log.notes])
    if out:
        write_whole(out, table_bytes(result.table(), out.suffix.lower()), inputs=[file])
    if as_json:
        options.emit_json(result.summary())
    else:
        print(result)
