"""Progress bars, which show by themselves only where someone is watching."""

import builtins
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FORMAT = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"


@contextmanager
def progress_bar(wanted: bool | None, title: str = "") -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with the part that is done, and a note. None is for IPython and notebooks."""
    if not (hasattr(builtins, "__IPYTHON__") if wanted is None else wanted):
        yield lambda part, note: None
        return
    with warnings.catch_warnings():
        # Without ipywidgets, a notebook gets the bar as text.
        warnings.filterwarnings("ignore", "IProgress not found")
        from tqdm.auto import tqdm

    with tqdm(desc=title, total=1, bar_format=FORMAT, miniters=0, postfix="starting") as bar:
        has_started = False

        def show(part: float, note: str) -> None:
            nonlocal has_started
            bar.set_postfix_str(note, refresh=False)
            if not has_started:
                # The time that is left does not go by the start-up, nor by what was done before.
                bar.n = bar.initial = bar.last_print_n = part
                bar.unpause()
                has_started = True
            bar.update(part - bar.n)

        yield show
