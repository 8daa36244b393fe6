"""What programs do with their arguments. Nothing here knows shell syntax or the policy."""
