"""What the learners share: column descriptions, coding, binning, folds and calibration."""
