"""Rules that are made of the kernel's rules, and so need no trust."""
