"""The values that every other folder shares."""
