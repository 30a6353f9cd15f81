"""Numbers, lists and files, read as people type and save them."""
