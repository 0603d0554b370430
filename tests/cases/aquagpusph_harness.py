"""Writes small cases in AQUAgpusph's dialect, and runs them."""

import numpy as np

TICK = '<Tool name="tick" type="set_scalar" in="iter" value="iter + 1"/>'
POINTS = "0 0\n1 0.5\n0.25 2\n"


def case(variables="", tools="", more="", steps=1, load="r", save="r", form="ASCII"):
    """One set from in.dat, with `variables` on line 2, `tools` on line 3 and `more` on line 4."""
    return f"""<sphInput><Variables><Variable name="h" type="float" value="0.1"/>
      {variables}</Variables><Tools>
      {tools}{TICK}</Tools>
      {more}
      <ParticlesSet><Load file="in.dat" format="ASCII" fields="{load}"/>
        <Save file="out" format="{form}" fields="{save}"/></ParticlesSet>
      <Timing><Option name="End" type="Steps" value="{steps}"/></Timing></sphInput>"""


def declare(**types):
    """Each is a type, or a scalar's type and value. Arrays have an element for each particle."""
    pairs = {name: (kind, "") if isinstance(kind, str) else kind for name, kind in types.items()}
    return "".join(
        f'<Variable name="{name}" type="{kind}" ' + ('length="N"/>' if "*" in kind else f'value="{value}"/>')
        for name, (kind, value) in pairs.items()
    )


def tool(kind, attributes="", text="", name="a"):
    return f'<Tool name="{name}" type="{kind}" {attributes}>{text}</Tool>'


def assign(name, value, attributes=""):
    return tool("set_scalar", f'in="{name}" value="{value}" {attributes}')


def report(fields):
    return f'<Reports><Report name="r" type="file" path="report.out" fields="{fields}"/></Reports>'


class Aqua:
    def __init__(self, sphlume):
        self.sphlume, self.folder, self.write = sphlume, sphlume.folder, sphlume.write
        self.write("in.dat", POINTS)

    def run(self, text, *arguments, dims=2, status=0, env=None):
        self.write("Input.xml", text)
        return self.sphlume.command("aquagpusph", "-d", dims, *arguments, status=status, env=env)

    def rows(self, name="report.out"):
        return [line.split() for line in (self.folder / name).read_text().splitlines()[1:]]

    def saved(self):
        """The last text file of the set."""
        last = max(self.folder.glob("out.*.dat"))
        return np.loadtxt([line.replace(",", " ") for line in last.read_text().splitlines()[18:]], ndmin=2)
