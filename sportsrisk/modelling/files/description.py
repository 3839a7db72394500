"""The stored fields of a model: its variables, predictor, profile, source and evidence."""

from typing import get_args

from sportsrisk.modelling.files.estimators import ModelEstimator, calibration
from sportsrisk.modelling.files.fields import (
    COUNT,
    FINITE,
    FLAG,
    INTEGER,
    NUMBER,
    SCALAR,
    TEXT,
    ByName,
    Field,
    Many,
    Optional,
    Record,
    Table,
    one_of,
    size,
)
from sportsrisk.tables.variables import Kind, Notation

_TABLE = Table()


def _record(path: str, /, **fields: Field) -> Record:
    return Record(f"sportsrisk.{path}", fields)


_VARIABLE = _record(
    "tables.variables:Variable",
    name=TEXT,
    label=TEXT,
    kind=one_of(*get_args(Kind)),
    unit=TEXT,
    aliases=Many(TEXT),
    units=ByName(FINITE),
    possible=Optional(Many(NUMBER, size="pair")),
    levels=Many(TEXT),
    level_aliases=ByName(SCALAR),
    open_levels=FLAG,
    cutoffs=Many(FINITE),
    group=TEXT,
    help=TEXT,
    notation=one_of(*get_args(Notation)),
    bare_unit=TEXT,
    missing_codes=Many(NUMBER),
)
_SCHEMA = _record(
    "modelling.prepare.factors:Schema", inputs=Many(_VARIABLE), factors=Many(_VARIABLE, size="inputs")
)
_PREDICTOR = _record(
    "validation.predictor:Predictor",
    estimator=ModelEstimator(),
    class_count=size("classes"),
    calibration=Optional(calibration("scores")),
    decides=FLAG,
    threshold=Optional(FINITE),
)
_PROFILE = _record(
    "modelling.profile:Profile",
    ranges=ByName(Many(NUMBER, list, size="triple")),
    reliance=Many(FINITE, list, size="inputs"),
    background=Many(Many(NUMBER, list, size="inputs"), list, size="background"),
    extremes=ByName(Many(NUMBER, list, size="triple")),
    unseen=ByName(Many(TEXT, list)),
    complete=Many(TEXT, list),
)
_SOURCE = _record(
    "modelling.evidence:Source",
    name=TEXT,
    label=TEXT,
    rows=COUNT,
    athletes=COUNT,
    class_rows=Many(COUNT, list, size="classes"),
    missing_share=FINITE,
    refused_cells=COUNT,
    first_date=Optional(TEXT),
    last_date=Optional(TEXT),
    left_out=ByName(TEXT),
    leaks=Many(TEXT, list),
    kept=Many(TEXT, list),
    digest=TEXT,
    simulated=FLAG,
)
_PERFORMANCE = _record(
    "validation.performance:Performance",
    metrics=ByName(NUMBER),
    confusion=Many(Many(COUNT, list, size="classes"), list, size="classes"),
    roc=_TABLE,
    calibration=_TABLE,
    thresholds=_TABLE,
)
_EVIDENCE = _record(
    "modelling.evidence:Evidence",
    scheme=TEXT,
    held_out=_PERFORMANCE,
    later=Optional(_PERFORMANCE),
    rarest=Many(SCALAR, size="pair"),
    information=_TABLE,
    chance_bits=NUMBER,
    subgroups=_TABLE,
    parameters=COUNT,
    riley_rows=Optional(COUNT),
)
# Without its `spec`, which is found by the task's name.
MODEL = _record(
    "modelling.trained:TrainedModel",
    method=TEXT,
    method_title=TEXT,
    seed=INTEGER,
    trained_on=TEXT,
    classes=Many(TEXT, size="classes"),
    personal=FLAG,
    schema=_SCHEMA,
    predictor=_PREDICTOR,
    profile=_PROFILE,
    source=_SOURCE,
    evidence=_EVIDENCE,
    details=ByName(_TABLE),
)
FIXED_SIZES = {"pair": 2, "triple": 3}
