"""Tournament values in exact arithmetic. This code shares nothing with the kernel."""
