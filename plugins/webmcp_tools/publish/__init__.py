"""From documents and tools to the files of the output folder."""
