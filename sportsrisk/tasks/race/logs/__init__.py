"""Reading a boat's log from a table, GPX or NMEA 0183."""
