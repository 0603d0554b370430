"""The ways in which Sphlume refuses, fails or warns."""


class CaseError(ValueError):
    """A case, a file or an option is wrong. The command's exit status for it is 2."""


class RunError(RuntimeError):
    """A run failed. The command's exit status for it is 1."""


class UndeclaredError(RunError):
    """A hook or a script has used a variable that is not among its reads, or its writes."""


class HookError(Exception):
    """What has gone wrong with a hook, in a message that is ready for the user."""


class SphlumeWarning(UserWarning):
    """A case is doubtful, or a run may be wrong. The command prints the same words, and goes on."""
