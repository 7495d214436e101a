"""Questions of sight. `vision` answers them, and `opacity` says what hides things."""
