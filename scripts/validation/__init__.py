"""The studies that `validate.py` runs. Each runs its cases, scores them and draws a plot."""
