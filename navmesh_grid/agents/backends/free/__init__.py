"""The backend for free movement."""
