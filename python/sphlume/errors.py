"""The two ways in which Sphlume refuses or fails."""


class CaseError(ValueError):
    """A case, a file or an option is wrong. The command's exit status for it is 2."""


class RunError(RuntimeError):
    """A run failed. The command's exit status for it is 1."""
