"""The backend for tile-locked movement."""
