"""What a club sets once for its load checks: the doctor's thresholds and the laboratory's units."""

from collections.abc import Mapping

from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.tasks.blood.rules.thresholds import THRESHOLDS, Limits, complete_limits

_LIMITS, _UNITS = "load.thresholds", "load.units"


def get_limits(actor: Actor) -> dict[str, float]:
    with transaction(actor, Permission.MANAGE_SETTINGS) as tx:
        return complete_limits(read_changed_limits(tx))


def set_limits(actor: Actor, limits: Limits) -> None:
    """Set the workspace's thresholds; those left out return to their defaults. Stored results stand."""
    limits = complete_limits(limits)
    with transaction(actor, Permission.MANAGE_SETTINGS, write=True) as tx:
        for name, old in complete_limits(read_changed_limits(tx)).items():
            if limits[name] != old:
                tx.audit(AuditEntry("changed", f"load threshold {name} from {old:g} to {limits[name]:g}"))
        changed = {name: value for name, value in limits.items() if value != THRESHOLDS[name].default}
        write_setting(tx, _LIMITS, changed)


def read_changed_limits(tx: Transaction) -> dict[str, float]:
    """Return the thresholds that the doctor has moved from their defaults."""
    return read_setting(tx, _LIMITS, {})


def get_form_units(actor: Actor) -> dict[str, str]:
    """Return the units last chosen in the form, which are those of the club's laboratory."""
    with transaction(actor, Permission.CHECK_BLOOD) as tx:
        return read_setting(tx, _UNITS, {})


def set_form_units(actor: Actor, units: Mapping[str, str]) -> None:
    with transaction(actor, Permission.CHECK_BLOOD, AuditEntry("changed", "units of the load form")) as tx:
        write_setting(tx, _UNITS, dict(units))
