"""The injury log, its rates, and the outcomes that it gives to screenings."""
