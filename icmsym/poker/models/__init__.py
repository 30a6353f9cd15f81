"""The ICM's rivals, and the interface that they share with it and with users' own models."""
