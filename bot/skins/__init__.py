"""A skin's profile and templates on disk, reading with them, and calibration."""
