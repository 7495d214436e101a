"""Many path queries at once: shared among threads, or queued and spread over frames."""
