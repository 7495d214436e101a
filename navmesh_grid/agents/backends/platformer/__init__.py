"""The backend for platformers."""
