"""Blood results written as a file would hold them."""

import warnings

from sportsrisk import check_load
from sportsrisk.tables import read_sheet

WELL_HEADERS, WELL_CELLS = "Sex,CK (U/L),Urea (mmol/L),Hb (g/L)", "male,200,5,150"


def checked(*lines, **options):
    with warnings.catch_warnings(action="ignore"):
        return check_load(read_sheet("\n".join(lines).encode()), **options)


def outcomes(answers):
    """Each row's status, with when the doctor has to know."""
    return (answers["status"] + " " + answers["doctor"]).str.strip().tolist()


def beside_normal_blood(header, *cells, **options):
    """The answers to a row of normal blood for each of these cells."""
    return checked(f'{WELL_HEADERS},"{header}"', *(f'{WELL_CELLS},"{cell}"' for cell in cells), **options)
