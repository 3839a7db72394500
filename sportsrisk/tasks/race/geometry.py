"""Angles, positions and the wind triangle. Angles are degrees clockwise; speeds are knots."""

import numpy as np

METRES_A_SECOND_PER_KNOT = 1852 / 3600
_METRES_PER_DEGREE = 60 * 1852


def turn(degrees: np.ndarray) -> np.ndarray:
    """A difference of bearings as the shorter way round, from -180 up to 180.

    It is rounded, so that the same turn gives the same number wherever on the compass it is made.
    """
    return np.round((np.round(degrees, 6) + 180) % 360 - 180, 6)


def local_metres(latitude: np.ndarray, longitude: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """East and north of the first position. The earth is flat enough across a race course."""
    first = np.argmax(~np.isnan(latitude + longitude))
    east = ((longitude - longitude[first] + 180) % 360 - 180) * np.cos(np.radians(latitude[first]))
    return east * _METRES_PER_DEGREE, (latitude - latitude[first]) * _METRES_PER_DEGREE


def motion(east: np.ndarray, north: np.ndarray, elapsed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Speed and course from the position before. A boat that has not moved has no course."""
    across, up = np.diff(east, prepend=np.nan), np.diff(north, prepend=np.nan)
    distance = np.hypot(across, up)
    course = np.where(distance > 0, np.degrees(np.arctan2(across, up)) % 360, np.nan)
    return distance / elapsed / METRES_A_SECOND_PER_KNOT, course


def dead_reckoning(
    speed: np.ndarray, heading: np.ndarray, elapsed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """East and north of the start, in metres, going by speed and heading alone."""
    distance, bearing = speed * elapsed * METRES_A_SECOND_PER_KNOT, np.radians(heading)
    return np.nancumsum(distance * np.sin(bearing)), np.nancumsum(distance * np.cos(bearing))


def true_wind(
    apparent_speed: np.ndarray, apparent_angle: np.ndarray, boat_speed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The wind's speed and its angle from the bow, without the wind of the boat's own motion."""
    angle = np.radians(apparent_angle)
    ahead, abeam = apparent_speed * np.cos(angle) - boat_speed, apparent_speed * np.sin(angle)
    return np.hypot(ahead, abeam), np.degrees(np.arctan2(abeam, ahead))
