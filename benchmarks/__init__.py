"""Times every interface against a baseline in the same run: `python -m benchmarks --help`."""
