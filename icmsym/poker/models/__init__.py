"""The ICM, its rivals and users' own models, behind one interface."""
