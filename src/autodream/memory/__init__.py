"""Memory as data: documents, entries, markers, the index and scoring. No I/O."""
