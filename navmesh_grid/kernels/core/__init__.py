"""What every kernel builds on: buffers and priority queues."""
