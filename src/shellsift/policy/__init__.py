"""From effects to a verdict and a decision. Nothing here knows any syntax or any host's format."""
