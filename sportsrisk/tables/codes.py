"""Rows coded by their distinct values, so that work is done once for each."""

import numpy as np
import pandas as pd


def combined(first: np.ndarray, *others: np.ndarray) -> np.ndarray:
    """One code for each distinct combination of codes, numbered as they appear."""
    codes = pd.factorize(first)[0]
    for other in others:
        codes = pd.factorize(codes * (int(other.max(initial=0)) + 1) + other)[0]
    return codes


def first_rows(codes: np.ndarray) -> np.ndarray:
    """The row in which each of `combined`'s codes first appears."""
    return np.flatnonzero(~pd.Index(codes).duplicated())
