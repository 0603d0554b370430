"""A class for each element of a case, and for each type of tool.

This file is generated from the declarations of the components and the tools. Change those, and then renew it:

    build/bin/sphlume classes -o python/sphlume/elements.py
"""

# fmt: off
# ruff: noqa: RUF002

from __future__ import annotations

from typing import Literal

from sphlume._case import CaseRoot, Root
from sphlume.attributes import (
    Attribute,
    File,
    FileName,
    Flag,
    Formula,
    Name,
    Names,
    Number,
    PointList,
    Points,
    PresetName,
    Reference,
    References,
    Value,
    Vector,
)
from sphlume.element import Custom, Element

__all__ = [
    "Absorber", "AdvanceTool", "Anchor", "AssertTool", "Average", "AverageTool", "Axis", "Body", "Box",
    "Case", "Choice", "Clamp", "CoarserTool", "Column", "Copies", "CopyTool", "Cylinder", "Damper",
    "Discharge", "Displacement", "Domain", "EachTool", "Elastic", "EmitTool", "Field", "Fill", "FinerTool",
    "Fluid", "ForEachField", "ForEachRate", "Force", "Function", "Granular", "Heat", "Hinge", "IfTool",
    "Include", "Initial", "Inlet", "KernelTool", "Level", "Load", "Loads", "Mesh", "Model", "Mooring",
    "Motion", "MotionTool", "NeighboursTool", "NodesTool", "Outlet", "Output", "PairHistogramTool",
    "PairsTool", "Particles", "Periodic", "Plugin", "Polygon", "PolylineTool", "Porous", "Preset", "Pressure",
    "Probes", "PythonTool", "ReductionTool", "Refine", "Region", "RepeatTool", "ReportTool", "Require",
    "ScanTool", "SetTool", "Signal", "Slider", "SolveTool", "SortTool", "Sphere", "Spring", "StagesTool",
    "Subtract", "SurfaceLoadsTool", "Table", "Tank", "Temperature", "Terrain", "Time", "Tool", "Tools",
    "UnsortTool", "Variable", "Variables", "Velocity", "Volume", "Wall", "WarnTool", "Waves", "WhileTool",
]


class Absorber(Element, tag="Absorber"):
    """A zone that absorbs waves.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    from_ : in m, required
        A point of the plane at which it begins.
    to : in m, required
        One of that at which it has its full strength.
    strength : in 1/s
        The full rate; 12 √(g d) over the length, with d the height of the fluid.
    velocity : in m/s
        What it drives the fluid to, such as a current, as a formula of `r` and `t`; 0.
    """

    from_ = Formula[Vector]("from")
    to = Formula[Vector]()
    strength = Formula[Number]()
    velocity = Formula[Vector]()

    def __init__(
        self,
        *,
        from_: Vector,
        to: Vector,
        strength: Number | None = None,
        velocity: Vector | None = None,
    ) -> None: ...


class Anchor(Element, tag="Anchor"):
    """A named place in the pipeline.

    Parameters
    ----------
    name : required
        A name of its own.
    before
        The tool or anchor that it comes before.
    after
        The one that it comes after.
    help
        A sentence on it.
    """

    name = Attribute[str]()
    before = Reference[Name]()
    after = Reference[Name]()
    help = Attribute[str]()

    def __init__(
        self,
        *,
        name: str,
        before: Name | None = None,
        after: Name | None = None,
        help: str | None = None,
    ) -> None: ...


class Average(Element, tag="Average"):
    """Means and extremes over time, on a grid, with the share of the time for which each point is wet.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    fields
        A list of fields, such as the case's own; `u, p`.
    from_ : in s
        When it starts; 0.
    to : in s
        When it ends; with the run.
    min : in m, required
        The grid's lower corner.
    max : in m, required
        Its upper corner. Where the two are equal, the grid is a plane or a line.
    pitch : in m
        The most that its points are apart; the case's spacing.
    every : in s
        The time between samples; that in which the fastest flow that is foreseen crosses a spacing.
    on
        A list of the fluids that count; all.
    name
        That of its file, without `.vti`; `average`.
    """

    fields = References[Names]()
    from_ = Formula[Number]("from")
    to = Formula[Number]()
    min = Formula[Vector]()
    max = Formula[Vector]()
    pitch = Formula[Number]()
    every = Formula[Number]()
    on = References[Names]()
    name = Attribute[str]()

    def __init__(
        self,
        *,
        fields: Names | None = None,
        from_: Number | None = None,
        to: Number | None = None,
        min: Vector,
        max: Vector,
        pitch: Number | None = None,
        every: Number | None = None,
        on: Names | None = None,
        name: str | None = None,
    ) -> None: ...


class Axis(Element, tag="Axis"):
    """Has a `pair-histogram` bin by a formula of the pair.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        What its columns' names start with.
    value : required
        The formula.
    min : required
        Where the bins start.
    max : required
        Where they end.
    bins : required
        Their number.
    scale : linear, log
        How they are spread; `linear`.
    """

    name = Attribute[str]()
    value = Formula[Number]()
    min = Formula[Number]()
    max = Formula[Number]()
    bins = Formula[Number]()
    scale = Attribute[Literal["linear", "log"]]()

    def __init__(
        self,
        *,
        name: str,
        value: Number,
        min: Number,
        max: Number,
        bins: Number,
        scale: Literal["linear", "log"] | None = None,
    ) -> None: ...


class Body(Element, tag="Body"):
    """A rigid solid that the fluid, gravity and contacts move. Points are given where it is written.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    slip : no, free
        Whether the fluid slips along it; `no`.
    roughness : in m
        Nikuradse's equivalent sand roughness; 0.
    contact_angle : in rad
        At which a surface meets it, through the densest fluid; 90°.
    temperature : in K
        That it is held at, as a formula of `r` and `t`; or, if it conducts, that at the start. Without this
        or the next it is insulated.
    heat_flux : in W/m²
        Into the fluid, as a formula of `r` and `t`.
    conductivity : in W/(m K)
        With this and the next, heat goes through it.
    heat_capacity : in J/(kg K)
        For each m³, if it is a wall with no `density`.
    density : in kg/m³
        Either this or `mass` is required.
    mass : in kg
        Per metre in 2D.
    center : in m
        The centre of mass; the centroid of the shapes.
    inertia : in kg m²
        The moments of inertia about that: a number in 2D, and `Ixx, Iyy, Izz` in 3D; those of the shapes with
        the mass spread evenly.
    products : in kg m²
        In 3D, the integrals of xy, xz and yz.
    velocity : in m/s
        At the start; 0.
    angular_velocity : in rad/s
        At the start; 0.
    lock
        A list of what is held: `x`, `y` and `angle` in 2D, and `x`, `y`, `z`, `roll`, `pitch` and `yaw` in
        3D. These are the world's axes.
    hinge : in m
        A point that stays where it is.
    axis
        In 3D, the one direction that it may turn about. Without it, a hinge is a ball joint.
    friction
        Coulomb's coefficient in contacts. Between two bodies the smaller counts; 0.3.
    restitution
        The part of its speed with which it rebounds from a solid, up to 1. Less than 0.14 counts as that, and
        between two bodies the smaller counts; 0.3.
    """

    name = Attribute[str]()
    slip = Attribute[Literal["no", "free"]]()
    roughness = Formula[Number]()
    contact_angle = Formula[Number]()
    temperature = Formula[Number]()
    heat_flux = Formula[Number]()
    conductivity = Formula[Number]()
    heat_capacity = Formula[Number]()
    density = Formula[Number]()
    mass = Formula[Number]()
    center = Formula[Vector]()
    inertia = Formula[Value]()
    products = Formula[Vector]()
    velocity = Formula[Vector]()
    angular_velocity = Formula[Value]()
    lock = References[Names]()
    hinge = Formula[Vector]()
    axis = Formula[Value]()
    friction = Formula[Number]()
    restitution = Formula[Number]()

    def __init__(
        self,
        *children: Box | Copies | Cylinder | Damper | Hinge | Load | Mesh | Mooring | Particles | Polygon
            | Region | Slider | Sphere | Spring | Subtract | Tank | Terrain | Custom,
        name: str,
        slip: Literal["no", "free"] | None = None,
        roughness: Number | None = None,
        contact_angle: Number | None = None,
        temperature: Number | None = None,
        heat_flux: Number | None = None,
        conductivity: Number | None = None,
        heat_capacity: Number | None = None,
        density: Number | None = None,
        mass: Number | None = None,
        center: Vector | None = None,
        inertia: Value | None = None,
        products: Vector | None = None,
        velocity: Vector | None = None,
        angular_velocity: Value | None = None,
        lock: Names | None = None,
        hinge: Vector | None = None,
        axis: Value | None = None,
        friction: Number | None = None,
        restitution: Number | None = None,
    ) -> None: ...


class Box(Element, tag="Box"):
    """A box that is solid throughout.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    min : in m, required
        The lower corner.
    max : in m, required
        The upper corner.
    hollow
        Makes it a vessel, with walls outside its surface; `false`.
    open
        The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`,
        `back`, `bottom`, `top`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    min = Formula[Vector]()
    max = Formula[Vector]()
    hollow = Flag[bool]()
    open = References[Names]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        min: Vector,
        max: Vector,
        hollow: bool | None = None,
        open: Names | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Case(CaseRoot, tag="Case"):
    """A whole case. Units are SI, angles are in radians, and the last axis is up.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    dims : 2, 3
        The number of dimensions.
    spacing : in m
        That of the particles.
    gravity : in m/s²
        It may be a formula of `t`; 9.81 down.
    precision : single, double
        Of numbers on the device and in frames; `single`.
    binning : radix, merge, bitonic, network
        The sort that puts particles into cells; `radix`.
    """

    dims = Formula[Literal[2, 3]]()
    spacing = Formula[Number]()
    gravity = Formula[Vector]()
    precision = Attribute[Literal["single", "double"]]()
    binning = Attribute[Literal["radix", "merge", "bitonic", "network"]]()

    def __init__(
        self,
        *children: Absorber | Average | Body | Column | Domain | Elastic | Fluid | ForEachRate | Granular
            | Include | Initial | Inlet | Loads | Model | Outlet | Output | Particles | Periodic | Plugin
            | Porous | Probes | Refine | Require | Time | Tools | Variables | Wall | Custom,
        dims: Literal[2, 3] | None = None,
        spacing: Number | None = None,
        gravity: Vector | None = None,
        precision: Literal["single", "double"] | None = None,
        binning: Literal["radix", "merge", "bitonic", "network"] | None = None,
    ) -> None: ...


class Choice(Element, tag="Choice"):
    """Includes the part of a preset that `Model` names.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        The attribute of `Model`, and the folder of the shipped parts.
    default : required
        The part that is taken if `Model` names none.
    optional
        Whether the part may be `none`; `false`.
    before
        The tool or anchor that it comes before.
    after
        The one that it comes after.
    """

    name = Attribute[str]()
    default = Attribute[str]()
    optional = Flag[bool]()
    before = Reference[Name]()
    after = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        default: str,
        optional: bool | None = None,
        before: Name | None = None,
        after: Name | None = None,
    ) -> None: ...


class Clamp(Element, tag="Clamp"):
    """Holds fast what its shapes touch or overlap of an elastic solid.

    Parameters
    ----------
    with_
        The wall or body that it moves with.
    """

    with_ = Reference[Name]("with")

    def __init__(
        self,
        *children: Box | Cylinder | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank |
            Terrain | Custom,
        with_: Name | None = None,
    ) -> None: ...


class Column(Element, tag="Column"):
    """Adds a formula of scalars to `probes.csv`, or to the file of the `report` that holds it.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name
        Its heading; the formula.
    value : required
        The formula.
    unit
        That which plots show.
    unit_2d
        The same in 2D; `unit`.
    weight
        What a level of spacing counts for in the sum of all; 1 on the coarsest.
    """

    name = Attribute[str]()
    value = Formula[Value]()
    unit = Attribute[str]()
    unit_2d = Attribute[str]()
    weight = Formula[Number]()

    def __init__(
        self,
        *,
        name: str | None = None,
        value: Value,
        unit: str | None = None,
        unit_2d: str | None = None,
        weight: Number | None = None,
    ) -> None: ...


class Copies(Element, tag="Copies"):
    """Puts a copy of its body at each row of a table, in place of the body itself.

    Parameters
    ----------
    file : required
        The table.
    """

    file = FileName[File]()

    def __init__(
        self,
        *,
        file: File,
    ) -> None: ...


class Cylinder(Element, tag="Cylinder"):
    """A cylinder, in 3D only.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    from_ : in m, required
        The centre of one end.
    to : in m, required
        That of the other.
    radius : in m, required
        Its radius.
    hollow
        Makes it a vessel, with walls outside its surface; `false`.
    open
        The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`,
        `back`, `bottom`, `top`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    from_ = Formula[Vector]("from")
    to = Formula[Vector]()
    radius = Formula[Number]()
    hollow = Flag[bool]()
    open = References[Names]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        from_: Vector,
        to: Vector,
        radius: Number,
        hollow: bool | None = None,
        open: Names | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Damper(Element, tag="Damper"):
    """A force against its body's velocity, and a torque against the angular velocity.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    damping : in N s/m
        It may be a formula of `t`; 0.
    angular_damping : in N m s
        Likewise; 0.
    """

    damping = Formula[Number]()
    angular_damping = Formula[Number]()

    def __init__(
        self,
        *,
        damping: Number | None = None,
        angular_damping: Number | None = None,
    ) -> None: ...


class Discharge(Element, tag="Discharge"):
    """The volume of fluid that crosses a section in a second, as the mean since the last row, and all that
    has crossed as `NAME.volume`. The section is the plane through the middle of a box, which is usually
    flat. Per metre in 2D.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    min : in m, required
        The lower corner.
    max : in m, required
        The upper corner.
    on
        A list of the fluids that count; all.
    direction
        The section's normal, along which the flow counts as positive; the axis on which the box is flat.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    min = Formula[Vector]()
    max = Formula[Vector]()
    on = References[Names]()
    direction = Formula[Vector]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        min: Vector,
        max: Vector,
        on: Names | None = None,
        direction: Vector | None = None,
    ) -> None: ...


class Displacement(Element, tag="Displacement"):
    """How far a point of an elastic solid or of a soil has moved.

    Parameters
    ----------
    name : required
        A name of its own.
    on : required
        The solid or the soil.
    at : in m, required
        The point, where it was written. It may be on the surface.
    """

    name = Attribute[str]()
    on = References[Names]()
    at = Formula[Vector]()

    def __init__(
        self,
        *,
        name: str,
        on: Names,
        at: Vector,
    ) -> None: ...


class Domain(Element, tag="Domain"):
    """The box outside which fluid is removed and counted.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    min : in m
        The lower corner; that of all sets, with a margin.
    max : in m
        The upper corner.
    max_loss
        The part of the fluid that may leave before the run fails; 0.05.
    """

    min = Formula[Vector]()
    max = Formula[Vector]()
    max_loss = Formula[Number]()

    def __init__(
        self,
        *,
        min: Vector | None = None,
        max: Vector | None = None,
        max_loss: Number | None = None,
    ) -> None: ...


class Elastic(Element, tag="Elastic"):
    """A solid that bends, and is free unless a `Clamp` holds it.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    slip : no, free
        Whether the fluid slips along it; `no`.
    roughness : in m
        Nikuradse's equivalent sand roughness; 0.
    contact_angle : in rad
        At which a surface meets it, through the densest fluid; 90°.
    temperature : in K
        That it is held at, as a formula of `r` and `t`; or, if it conducts, that at the start. Without this
        or the next it is insulated.
    heat_flux : in W/m²
        Into the fluid, as a formula of `r` and `t`.
    conductivity : in W/(m K)
        With this and the next, heat goes through it.
    heat_capacity : in J/(kg K)
        For each m³, if it is a wall with no `density`.
    density : in kg/m³, required
        Of the solid.
    young : in Pa, required
        Young's modulus.
    poisson : required
        Poisson's ratio, under 0.5.
    spacing : in m
        Of its nodes; that of the fluid round its centroid.
    law : neo_hookean, st_venant
        The law of its stress; `neo_hookean`.
    stress : in Pa
        A law of your own: the first Piola-Kirchhoff stress, as a formula of the deformation gradient `F`.
        Only if `not law.st_venant`.
    damping : in 1/s
        A drag on its velocity. Vibrations die away at half this rate; 0.
    velocity : in m/s
        At the start; 0.
    angular_velocity : in rad/s
        At the start, about its centroid; 0.
    friction
        Coulomb's coefficient in contacts; 0.3.
    """

    name = Attribute[str]()
    slip = Attribute[Literal["no", "free"]]()
    roughness = Formula[Number]()
    contact_angle = Formula[Number]()
    temperature = Formula[Number]()
    heat_flux = Formula[Number]()
    conductivity = Formula[Number]()
    heat_capacity = Formula[Number]()
    density = Formula[Number]()
    young = Formula[Number]()
    poisson = Formula[Number]()
    spacing = Formula[Number]()
    law = Attribute[Literal["neo_hookean", "st_venant"]]()
    stress = Formula[Value]()
    damping = Formula[Number]()
    velocity = Formula[Vector]()
    angular_velocity = Formula[Value]()
    friction = Formula[Number]()

    def __init__(
        self,
        *children: Box | Clamp | Cylinder | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank
            | Terrain | Custom,
        name: str,
        slip: Literal["no", "free"] | None = None,
        roughness: Number | None = None,
        contact_angle: Number | None = None,
        temperature: Number | None = None,
        heat_flux: Number | None = None,
        conductivity: Number | None = None,
        heat_capacity: Number | None = None,
        density: Number,
        young: Number,
        poisson: Number,
        spacing: Number | None = None,
        law: Literal["neo_hookean", "st_venant"] | None = None,
        stress: Value | None = None,
        damping: Number | None = None,
        velocity: Vector | None = None,
        angular_velocity: Value | None = None,
        friction: Number | None = None,
    ) -> None: ...


class Field(Element, tag="Field"):
    """A value for each particle.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    value
        At the start, as a formula of `r` and of earlier fields; 0.
    type
        `float`, `int`, `uint`, `long`, `ulong`, `vec`, `mat` or `axial`; `float`.
    rate
        Declares a field of this name too, which the model integrates into this one.
    coarser
        What it takes its value from on the coarser level.
    finer
        What it takes its value from on the finer level.
    nodes
        What it takes its value from on a solid's nodes.
    particles
        The field of a solid's particles that its nodes take.
    help
        A sentence on it, for the reference.
    """

    name = Attribute[str]()
    value = Formula[Value]()
    type = Attribute[str]()
    rate = Attribute[str]()
    coarser = Reference[Name]()
    finer = Reference[Name]()
    nodes = Reference[Name]()
    particles = Reference[Name]()
    help = Attribute[str]()

    def __init__(
        self,
        *,
        name: str,
        value: Value | None = None,
        type: str | None = None,
        rate: str | None = None,
        coarser: Name | None = None,
        finer: Name | None = None,
        nodes: Name | None = None,
        particles: Name | None = None,
        help: str | None = None,
    ) -> None: ...


class Fill(Element, tag="Fill"):
    """The fluid that the walls hold up to a height.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    level : in m, required
        The height of its surface.
    at : in m
        A point of the one pool to fill; all are.
    """

    level = Formula[Number]()
    at = Formula[Vector]()

    def __init__(
        self,
        *,
        level: Number,
        at: Vector | None = None,
    ) -> None: ...


class Fluid(Element, tag="Fluid"):
    """A liquid or a gas. One that only comes in later has no shape.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    density : in kg/m³, required
        At rest.
    viscosity : in m²/s
        Kinematic. It may be a formula; 0.
    velocity : in m/s
        At the start, as a formula of `r`; 0.
    pressure : in Pa
        At the start, as a formula of `r`; hydrostatic.
    sound_speed : in m/s
        In place of the model's own.
    surface_tension : in N/m
        That of its surface against the void; 0.
    conductivity : in W/(m K)
        With this and the next, it carries heat.
    heat_capacity : in J/(kg K)
        At constant pressure.
    expansion : in 1/K
        Of its volume, by which it is buoyant; 0. Only if `conductivity`.
    temperature : in K
        At the start, as a formula of `r`; 293.15. Only if `conductivity`.
    """

    name = Attribute[str]()
    density = Formula[Number]()
    viscosity = Formula[Number]()
    velocity = Formula[Value]()
    pressure = Formula[Value]()
    sound_speed = Formula[Number]()
    surface_tension = Formula[Number]()
    conductivity = Formula[Number]()
    heat_capacity = Formula[Number]()
    expansion = Formula[Number]()
    temperature = Formula[Number]()

    def __init__(
        self,
        *children: Box | Cylinder | Fill | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank
            | Terrain | Custom,
        name: str,
        density: Number,
        viscosity: Number | None = None,
        velocity: Value | None = None,
        pressure: Value | None = None,
        sound_speed: Number | None = None,
        surface_tension: Number | None = None,
        conductivity: Number | None = None,
        heat_capacity: Number | None = None,
        expansion: Number | None = None,
        temperature: Number | None = None,
    ) -> None: ...


class ForEachField(Element, tag="ForEachField"):
    """Is repeated for each of the case's own fields, which it calls `field`.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    of : all, reals, integers
        The fields that count; `all`.
    """

    of = Attribute[Literal["all", "reals", "integers"]]()

    def __init__(
        self,
        *children: Tools | Variables | Custom,
        of: Literal["all", "reals", "integers"] | None = None,
    ) -> None: ...


class ForEachRate(Element, tag="ForEachRate"):
    """Is repeated for each field with a rate, which it calls `field` and `rate`.
    """

    def __init__(
        self,
        *children: Tools | Variables | Custom,
    ) -> None: ...


class Force(Element, tag="Force"):
    """The force of the fluid on solids, with shear, and its moment as `NAME.moment`. Per metre in 2D.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    on : required
        A list of walls, bodies, elastic solids or soils.
    about : in m
        The point of the moment; that which the solid turns about, or the origin.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    on = References[Names]()
    about = Formula[Vector]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        on: Names,
        about: Vector | None = None,
    ) -> None: ...


class Function(Element, tag="Function"):
    """A formula that is put in wherever it is called.

    Parameters
    ----------
    text
        The formula.
    name : required
        A name of its own.
    of
        Its parameters.
    type
        That which it must give.
    help
        A sentence on it, for the reference.
    """

    name = Attribute[str]()
    of = References[Names]()
    type = Attribute[str]()
    help = Attribute[str]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        of: Names | None = None,
        type: str | None = None,
        help: str | None = None,
    ) -> None: ...


class Granular(Element, tag="Granular"):
    """A soil, which stands until it yields, and then flows.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    density : in kg/m³, required
        Of the soil with its pores.
    friction : in rad, required
        Its angle of internal friction.
    cohesion : in Pa
        0.
    dilatancy : in rad
        The angle by which it swells as it shears; 0.
    young : in Pa
        Young's modulus. It is at least that which the model's sound speed gives, and by default that.
    poisson
        Poisson's ratio; 0.3.
    """

    name = Attribute[str]()
    density = Formula[Number]()
    friction = Formula[Number]()
    cohesion = Formula[Number]()
    dilatancy = Formula[Number]()
    young = Formula[Number]()
    poisson = Formula[Number]()

    def __init__(
        self,
        *children: Box | Cylinder | Fill | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank
            | Terrain | Custom,
        name: str,
        density: Number,
        friction: Number,
        cohesion: Number | None = None,
        dilatancy: Number | None = None,
        young: Number | None = None,
        poisson: Number | None = None,
    ) -> None: ...


class Heat(Element, tag="Heat"):
    """The heat that flows into solids, from the fluid and from other solids. Per metre in 2D.

    Parameters
    ----------
    name : required
        A name of its own.
    on : required
        A list of walls, bodies or elastic solids.
    """

    name = Attribute[str]()
    on = References[Names]()

    def __init__(
        self,
        *,
        name: str,
        on: Names,
    ) -> None: ...


class Hinge(Element, tag="Hinge"):
    """A joint about which its body turns, against a spring and a damper.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name
        If it has one, `bodies.csv` gets its columns.
    with_
        The body that it is joined to; the ground.
    at : in m
        Where it is; the centre of mass.
    axis
        That it turns about. Without it, this is a ball joint. Only if `dims == 3`.
    stiffness : in N m/rad
        Of a spring that is at rest at the start. It may be a formula of `t`; 0. Only if `dims == 2 or axis`.
    damping : in N m s/rad
        Likewise; 0. Only if `dims == 2 or axis`.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    at = Formula[Vector]()
    axis = Formula[Vector]()
    stiffness = Formula[Number]()
    damping = Formula[Number]()

    def __init__(
        self,
        *,
        name: str | None = None,
        with_: Name | None = None,
        at: Vector | None = None,
        axis: Vector | None = None,
        stiffness: Number | None = None,
        damping: Number | None = None,
    ) -> None: ...


class Include(Element, tag="Include"):
    """Reads a case, a preset or a component as a part of this file.

    Parameters
    ----------
    file : required
        Its path, or the name of a shipped preset.
    dims : 2, 3
        Reads it only in a case of so many dimensions.
    if_declared
        Reads it only if this variable has been declared before.
    """

    file = PresetName[File]()
    dims = Formula[Literal[2, 3]]()
    if_declared = Reference[Name]()

    def __init__(
        self,
        *,
        file: File,
        dims: Literal[2, 3] | None = None,
        if_declared: Name | None = None,
    ) -> None: ...


class Initial(Element, tag="Initial"):
    """Sets fields at the start, in double precision.

    Parameters
    ----------
    text
        Statements.
    on
        The sets that it runs for.
    """

    on = References[Names]()

    def __init__(
        self,
        text: str = "",
        *,
        on: Names | None = None,
    ) -> None: ...


class Inlet(Element, tag="Inlet"):
    """An opening that gives its own fluid. It holds one of `velocity`, `discharge`, `pressure` and `level`.

    Parameters
    ----------
    name : required
        A name of its own.
    direction : required
        Of the flow, straight through it: `x`, `-y` or a vector.
    min : in m
        A corner.
    max : in m
        The opposite one, with the same value along `direction`.
    center : in m
        That of a disc in their place, which may face any way.
    radius : in m
        The disc's.
    fluid
        What comes in through an inlet, or stands in an outlet at the start. An inlet needs it if there are
        several.
    velocity : in m/s
        A vector formula of `r` and `t`.
    discharge : in m³/s
        A formula of `t`, per metre in 2D.
    pressure : in Pa
        A formula of `r` and `t`.
    level : in m
        The elevation of the surface there, as a formula of `t`.
    temperature : in K
        Of what comes in, as a formula of `r` and `t`. By default it is the fluid's own, and through an outlet
        that of what has left.
    """

    name = Attribute[str]()
    direction = Formula[Value]()
    min = Formula[Value]()
    max = Formula[Value]()
    center = Formula[Value]()
    radius = Formula[Value]()
    fluid = Reference[Name]()
    velocity = Formula[Vector]()
    discharge = Formula[Number]()
    pressure = Formula[Number]()
    level = Formula[Number]()
    temperature = Formula[Number]()

    def __init__(
        self,
        *,
        name: str,
        direction: Value,
        min: Value | None = None,
        max: Value | None = None,
        center: Value | None = None,
        radius: Value | None = None,
        fluid: Name | None = None,
        velocity: Vector | None = None,
        discharge: Number | None = None,
        pressure: Number | None = None,
        level: Number | None = None,
        temperature: Number | None = None,
    ) -> None: ...


class Level(Element, tag="Level"):
    """The floor's height plus the wetted length of a vertical wire, in which a solid under water counts as
    wet. Under a deck that is flush with the water it reads the underside. With a moving solid it is read
    in that one's frame.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    at : in m, required
        Where the wire stands, without the last axis.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    at = Formula[Value]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        at: Value,
    ) -> None: ...


class Load(Element, tag="Load"):
    """A force and a torque on its body, as formulas of `t` and of any scalar.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    force : in N
        A vector; 0.
    torque : in N m
        A number in 2D, and a vector in 3D; 0.
    at : in m
        Where the force acts; the centre of mass.
    """

    force = Formula[Vector]()
    torque = Formula[Value]()
    at = Formula[Vector]()

    def __init__(
        self,
        *,
        force: Vector | None = None,
        torque: Value | None = None,
        at: Vector | None = None,
    ) -> None: ...


class Loads(Element, tag="Loads"):
    """Pressure and shear on a solid's surface, as a series of meshes and of tables of nodal forces. A `Mesh`
    in it takes the place of the solid's own.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    on : required
        A wall or a body.
    every : in s, required
        The time between its files.
    name
        What their names start with; the solid's name.
    within : in m
        How far that `Mesh` may be from the solid's surface; two spacings. Only if `Mesh`.
    balance
        Whether the nodal forces are made to add up to `Force`; `true`.
    """

    on = Reference[Name]()
    every = Formula[Number]()
    name = Attribute[str]()
    within = Formula[Number]()
    balance = Flag[bool]()

    def __init__(
        self,
        *children: Mesh | Custom,
        on: Name,
        every: Number,
        name: str | None = None,
        within: Number | None = None,
        balance: bool | None = None,
    ) -> None: ...


class Mesh(Element, tag="Mesh"):
    """What a mesh encloses, or its section in 2D.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    file : required
        STL, OBJ, PLY, legacy VTK or VTP.
    scale : in m
        The file's unit, as 0.001 for millimetres; 1.
    sheet
        In a wall, takes any surface as a plate with no inside; `false`.
    plane
        In 2D, the plane of the section, such as `y=0`.
    hollow
        Makes it a vessel, with walls outside its surface; `false`.
    open
        The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`,
        `back`, `bottom`, `top`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    file = FileName[File]()
    scale = Formula[Number]()
    sheet = Flag[bool]()
    plane = Attribute[str]()
    hollow = Flag[bool]()
    open = References[Names]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        file: File,
        scale: Number | None = None,
        sheet: bool | None = None,
        plane: str | None = None,
        hollow: bool | None = None,
        open: Names | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Model(Element, tag="Model"):
    """Chooses the parts and parameters of the model, or another preset.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    preset
        A file that replaces the whole model, or `none`; `delta_sph`.
    damping : fine, monaghan, none
        A part of the model, or an `.xml` file of your own.
    diffusion : antuono, fourtakas, molteni, none
        A part of the model, or an `.xml` file of your own.
    integrator : leapfrog, midpoint
        A part of the model, or an `.xml` file of your own.
    kernel : cubic, quintic, wendland2, wendland4
        A part of the model, or an `.xml` file of your own.
    packing : relaxed, none
        A part of the model, or an `.xml` file of your own.
    scheme : delta, riemann
        A part of the model, or an `.xml` file of your own.
    shifting : interior, none
        A part of the model, or an `.xml` file of your own.
    tension : controlled, none
        A part of the model, or an `.xml` file of your own.
    turbulence : smagorinsky, none
        A part of the model, or an `.xml` file of your own.
    viscosity : monaghan, morris, stress
        A part of the model, or an `.xml` file of your own.
    adaptive
        A variable of the model; `case.sound_speed > 0 ? 0 : 1`.
    allowed_compression
        A variable of the model; `0.01`.
    alpha
        A variable of the model; `0.02`.
    braking_steps
        A variable of the model; `6`.
    bulk
        A variable of the model; `0.5`.
    c0
        The speed of sound at the start; `case.sound_speed > 0 ? case.sound_speed : 10 * foreseen_speed`.
    c_b1
        A variable of the model; `0.1355`.
    c_b2
        A variable of the model; `0.622`.
    c_w1
        A variable of the model; `c_b1 / kappa^2 + (1 + c_b2) / prandtl`.
    clearance
        A variable of the model; `0.15 * spacing`.
    column_points
        A variable of the model; `ceil(support / spacing - 1e-3)`.
    correction
        A variable of the model; `case.has_waves`.
    courant
        The Courant number; `0.9`.
    delta
        A variable of the model; `0.1`.
    far_away
        A variable of the model; `2 * length(case.max - case.min)`.
    first_speed
        A variable of the model; `foreseen_speed > 0 ? min(foreseen_speed, c0 / 10) : c0 / 10`.
    foreseen_speed
        A variable of the model; `max(inviscid_speed(), creeping_speed())`.
    gain
        A variable of the model; `1`.
    gas_courant
        A variable of the model; `1.1`.
    gas_damping
        A variable of the model; `0.35`.
    gas_stiffness
        A variable of the model; `1.4 * 101325`.
    h
        The smoothing length; `(case.dims == 2 ? 2 : 1.45) * spacing`.
    has_gas
        A variable of the model; `is_far_lighter(case.least_density) ? 1 : 0`.
    implicit
        A variable of the model; `case.viscosity_varies > 0 or case.top_viscosity > implicit_from() *
        finest_h() * least_sound_speed() ? 1 : 0`.
    is_viscous
        A variable of the model; `case.viscosity_varies > 0 or case.top_viscosity > 1e-4 * c0 * spacing ? 1 :
        0`.
    kappa
        A variable of the model; `0.41`.
    kernel_scale
        A variable of the model; `case.dims == 2 ? 7 / (4 * pi * h^2) : 21 / (16 * pi * h^3)`.
    last_sound_speed
        A variable of the model; `c0`.
    layer_steps
        A variable of the model; `16`.
    layer_tension_limit
        A variable of the model; `0.3`.
    least_energy
        A variable of the model; `inf`.
    line_friction
        A variable of the model; `0.7`.
    liquid_density
        That of the heaviest fluid that is no soil; `case.density`.
    mean_depth
        A variable of the model; `0.65 * spacing`.
    mean_support
        A variable of the model; `case.dims == 3 ? 0.995 : 1`.
    most_gain
        A variable of the model; `30`.
    most_laminar
        A variable of the model; `1e-3 * c0 * spacing`.
    packing_rounds
        A variable of the model; `400`.
    pinched_strength
        A variable of the model; `2`.
    plug_creep
        A variable of the model; `1e-5`.
    prandtl
        A variable of the model; `2 / 3`.
    rescaling
        A variable of the model; `1`.
    settling_time
        A variable of the model; `0.5 * max(case.breadth, 10 * h) / c0`.
    shift
        A variable of the model; `8`.
    skin
        A variable of the model; `case.dims == 2 ? 0.35 : 0.3`.
    smagorinsky
        A variable of the model; `0.12`.
    stiffening
        A variable of the model; `0.5`.
    support
        The kernel's radius; `2 * h`.
    surface_compression
        A variable of the model; `0.5`.
    surface_tension_limit
        A variable of the model; `0.1`.
    thickening
        A variable of the model; `100`.
    top_sound
        A variable of the model; `c0 * sqrt(1 + stiffening)`.
    viscous_tolerance
        A variable of the model; `0.02`.
    """

    preset = PresetName[File]()
    damping = PresetName[Literal["fine", "monaghan", "none"] | File]()
    diffusion = PresetName[Literal["antuono", "fourtakas", "molteni", "none"] | File]()
    integrator = PresetName[Literal["leapfrog", "midpoint"] | File]()
    kernel = PresetName[Literal["cubic", "quintic", "wendland2", "wendland4"] | File]()
    packing = PresetName[Literal["relaxed", "none"] | File]()
    scheme = PresetName[Literal["delta", "riemann"] | File]()
    shifting = PresetName[Literal["interior", "none"] | File]()
    tension = PresetName[Literal["controlled", "none"] | File]()
    turbulence = PresetName[Literal["smagorinsky", "none"] | File]()
    viscosity = PresetName[Literal["monaghan", "morris", "stress"] | File]()
    adaptive = Formula[Number]()
    allowed_compression = Formula[Number]()
    alpha = Formula[Number]()
    braking_steps = Formula[Number]()
    bulk = Formula[Number]()
    c0 = Formula[Number]()
    c_b1 = Formula[Number]()
    c_b2 = Formula[Number]()
    c_w1 = Formula[Number]()
    clearance = Formula[Number]()
    column_points = Formula[Number]()
    correction = Formula[Number]()
    courant = Formula[Number]()
    delta = Formula[Number]()
    far_away = Formula[Number]()
    first_speed = Formula[Number]()
    foreseen_speed = Formula[Number]()
    gain = Formula[Number]()
    gas_courant = Formula[Number]()
    gas_damping = Formula[Number]()
    gas_stiffness = Formula[Number]()
    h = Formula[Number]()
    has_gas = Formula[Number]()
    implicit = Formula[Number]()
    is_viscous = Formula[Number]()
    kappa = Formula[Number]()
    kernel_scale = Formula[Number]()
    last_sound_speed = Formula[Number]()
    layer_steps = Formula[Number]()
    layer_tension_limit = Formula[Number]()
    least_energy = Formula[Number]()
    line_friction = Formula[Number]()
    liquid_density = Formula[Number]()
    mean_depth = Formula[Number]()
    mean_support = Formula[Number]()
    most_gain = Formula[Number]()
    most_laminar = Formula[Number]()
    packing_rounds = Formula[Number]()
    pinched_strength = Formula[Number]()
    plug_creep = Formula[Number]()
    prandtl = Formula[Number]()
    rescaling = Formula[Number]()
    settling_time = Formula[Number]()
    shift = Formula[Number]()
    skin = Formula[Number]()
    smagorinsky = Formula[Number]()
    stiffening = Formula[Number]()
    support = Formula[Number]()
    surface_compression = Formula[Number]()
    surface_tension_limit = Formula[Number]()
    thickening = Formula[Number]()
    top_sound = Formula[Number]()
    viscous_tolerance = Formula[Number]()

    def __init__(
        self,
        /,
        *,
        preset: File | None = None,
        damping: Literal["fine", "monaghan", "none"] | File | None = None,
        diffusion: Literal["antuono", "fourtakas", "molteni", "none"] | File | None = None,
        integrator: Literal["leapfrog", "midpoint"] | File | None = None,
        kernel: Literal["cubic", "quintic", "wendland2", "wendland4"] | File | None = None,
        packing: Literal["relaxed", "none"] | File | None = None,
        scheme: Literal["delta", "riemann"] | File | None = None,
        shifting: Literal["interior", "none"] | File | None = None,
        tension: Literal["controlled", "none"] | File | None = None,
        turbulence: Literal["smagorinsky", "none"] | File | None = None,
        viscosity: Literal["monaghan", "morris", "stress"] | File | None = None,
        adaptive: Number | None = None,
        allowed_compression: Number | None = None,
        alpha: Number | None = None,
        braking_steps: Number | None = None,
        bulk: Number | None = None,
        c0: Number | None = None,
        c_b1: Number | None = None,
        c_b2: Number | None = None,
        c_w1: Number | None = None,
        clearance: Number | None = None,
        column_points: Number | None = None,
        correction: Number | None = None,
        courant: Number | None = None,
        delta: Number | None = None,
        far_away: Number | None = None,
        first_speed: Number | None = None,
        foreseen_speed: Number | None = None,
        gain: Number | None = None,
        gas_courant: Number | None = None,
        gas_damping: Number | None = None,
        gas_stiffness: Number | None = None,
        h: Number | None = None,
        has_gas: Number | None = None,
        implicit: Number | None = None,
        is_viscous: Number | None = None,
        kappa: Number | None = None,
        kernel_scale: Number | None = None,
        last_sound_speed: Number | None = None,
        layer_steps: Number | None = None,
        layer_tension_limit: Number | None = None,
        least_energy: Number | None = None,
        line_friction: Number | None = None,
        liquid_density: Number | None = None,
        mean_depth: Number | None = None,
        mean_support: Number | None = None,
        most_gain: Number | None = None,
        most_laminar: Number | None = None,
        packing_rounds: Number | None = None,
        pinched_strength: Number | None = None,
        plug_creep: Number | None = None,
        prandtl: Number | None = None,
        rescaling: Number | None = None,
        settling_time: Number | None = None,
        shift: Number | None = None,
        skin: Number | None = None,
        smagorinsky: Number | None = None,
        stiffening: Number | None = None,
        support: Number | None = None,
        surface_compression: Number | None = None,
        surface_tension_limit: Number | None = None,
        thickening: Number | None = None,
        top_sound: Number | None = None,
        viscous_tolerance: Number | None = None,
        **others: Value | Names | File,
    ) -> None: ...


class Mooring(Element, tag="Mooring"):
    """A line that goes slack and never pushes. With a `mass` it hangs by its weight, has drag, and lies on
    the seabed. Without, it is straight.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name
        If it has one, `bodies.csv` gets its tension.
    at : in m
        Its end on the body; the centre of mass.
    with_
        The body that the far end is on.
    damping : in N s/m
        Along the line; 0.
    length : in m
        At rest, as in `1 + 0.2 * t` for a winch on a line with no mass; that at the start.
    to : in m
        Its far end, which is fixed unless it is `with` a body. Required if `not file`, and else refused.
    stiffness : in N/m
        Of the whole line. If that has no mass, this, `damping` and `length` may be formulas of `t`. Only if
        `not file`.
    mass : in kg/m
        For each metre of line, in air.
    axial_stiffness : in N
        EA, in place of `stiffness`. Only if `mass`.
    diameter : in m
        Of a cylinder that displaces as much. For a chain, 1.8 times that of its bar. Required if `mass`, and
        else refused.
    segments
        How many straight pieces it is made of, up to 100; 20. Only if `mass`.
    drag
        The coefficient across it, on its diameter; 1.6. Only if `mass`.
    axial_drag
        That along it, on its circumference; 0.05. Only if `mass`.
    added_mass
        The coefficient across it; 1. Only if `mass`.
    axial_added_mass
        That along it; 0. Only if `mass`.
    seabed : in m
        The height of a smooth, level floor; that of `to`, if it is a fixed point under water and below `at`.
        Only if `mass`.
    file
        MoorDyn's input, in place of all those. It gives a line for each of its own.
    origin : in m
        Where that file's origin is in the case; 0.
    """

    name = Attribute[str]()
    at = Formula[Vector]()
    with_ = Reference[Name]("with")
    damping = Formula[Number]()
    length = Formula[Number]()
    to = Formula[Vector]()
    stiffness = Formula[Number]()
    mass = Formula[Number]()
    axial_stiffness = Formula[Number]()
    diameter = Formula[Number]()
    segments = Formula[Number]()
    drag = Formula[Number]()
    axial_drag = Formula[Number]()
    added_mass = Formula[Number]()
    axial_added_mass = Formula[Number]()
    seabed = Formula[Number]()
    file = FileName[File]()
    origin = Formula[Value]()

    def __init__(
        self,
        *,
        name: str | None = None,
        at: Vector | None = None,
        with_: Name | None = None,
        damping: Number | None = None,
        length: Number | None = None,
        to: Vector | None = None,
        stiffness: Number | None = None,
        mass: Number | None = None,
        axial_stiffness: Number | None = None,
        diameter: Number | None = None,
        segments: Number | None = None,
        drag: Number | None = None,
        axial_drag: Number | None = None,
        added_mass: Number | None = None,
        axial_added_mass: Number | None = None,
        seabed: Number | None = None,
        file: File | None = None,
        origin: Value | None = None,
    ) -> None: ...


class Motion(Element, tag="Motion"):
    """Moves its wall, by formulas or by a table: first a turn, and then a shift.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    translate : in m
        A vector formula of `t`.
    rotate : in rad
        A formula of `t`. In 3D with no `axis`, three of them: roll, pitch and yaw.
    about : in m
        The point that it turns about; the origin.
    axis
        In 3D, the direction that it turns about: `x`, `-y` or a vector.
    file
        A table, in place of the formulas.
    columns
        The names of the table's columns, if its header lacks them.
    """

    translate = Formula[Value]()
    rotate = Formula[Value]()
    about = Formula[Vector]()
    axis = Formula[Value]()
    file = FileName[File]()
    columns = References[Names]()

    def __init__(
        self,
        *,
        translate: Value | None = None,
        rotate: Value | None = None,
        about: Vector | None = None,
        axis: Value | None = None,
        file: File | None = None,
        columns: Names | None = None,
    ) -> None: ...


class Outlet(Element, tag="Outlet"):
    """An opening that takes fluid away. It holds one of `velocity`, `discharge`, `pressure` and `level`, or
    else a pressure of 0.

    Parameters
    ----------
    name : required
        A name of its own.
    direction : required
        Of the flow, straight through it: `x`, `-y` or a vector.
    min : in m
        A corner.
    max : in m
        The opposite one, with the same value along `direction`.
    center : in m
        That of a disc in their place, which may face any way.
    radius : in m
        The disc's.
    fluid
        What comes in through an inlet, or stands in an outlet at the start. An inlet needs it if there are
        several.
    velocity : in m/s
        A vector formula of `r` and `t`.
    discharge : in m³/s
        A formula of `t`, per metre in 2D.
    pressure : in Pa
        A formula of `r` and `t`.
    level : in m
        The elevation of the surface there, as a formula of `t`.
    temperature : in K
        Of what comes in, as a formula of `r` and `t`. By default it is the fluid's own, and through an outlet
        that of what has left.
    """

    name = Attribute[str]()
    direction = Formula[Value]()
    min = Formula[Value]()
    max = Formula[Value]()
    center = Formula[Value]()
    radius = Formula[Value]()
    fluid = Reference[Name]()
    velocity = Formula[Vector]()
    discharge = Formula[Number]()
    pressure = Formula[Number]()
    level = Formula[Number]()
    temperature = Formula[Number]()

    def __init__(
        self,
        *,
        name: str,
        direction: Value,
        min: Value | None = None,
        max: Value | None = None,
        center: Value | None = None,
        radius: Value | None = None,
        fluid: Name | None = None,
        velocity: Vector | None = None,
        discharge: Number | None = None,
        pressure: Number | None = None,
        level: Number | None = None,
        temperature: Number | None = None,
    ) -> None: ...


class Output(Element, tag="Output"):
    """The frames. The first and the last are always written.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    every : in s
        The time between them.
    fields
        Those that they hold; `u`, `rho`, `p` and the case's own.
    format : hdf, vtu, csv
        That of their files; `hdf`.
    compress
        Whether they are compressed; `false`.
    """

    every = Formula[Number]()
    fields = References[Names]()
    format = Attribute[Literal["hdf", "vtu", "csv"]]()
    compress = Flag[bool]()

    def __init__(
        self,
        *,
        every: Number | None = None,
        fields: Names | None = None,
        format: Literal["hdf", "vtu", "csv"] | None = None,
        compress: bool | None = None,
    ) -> None: ...


class Particles(Element, tag="Particles"):
    """Particles from a file: a shape, or by itself a set with no physics.

    Parameters
    ----------
    name
        That of the set, if it is one.
    file : required
        A table or a frame.
    """

    name = Attribute[str]()
    file = FileName[File]()

    def __init__(
        self,
        *,
        name: str | None = None,
        file: File,
    ) -> None: ...


class Periodic(Element, tag="Periodic"):
    """Makes the domain periodic along an axis.

    Parameters
    ----------
    axis : required, x, y, z
        The axis.
    min : in m, required
        Where the period starts.
    max : in m, required
        Where it ends.
    """

    axis = Attribute[Literal["x", "y", "z"]]()
    min = Formula[Number]()
    max = Formula[Number]()

    def __init__(
        self,
        *,
        axis: Literal["x", "y", "z"],
        min: Number,
        max: Number,
    ) -> None: ...


class Plugin(Element, tag="Plugin"):
    """Loads a library of tools.

    Parameters
    ----------
    file : required
        The library.
    """

    file = FileName[File]()

    def __init__(
        self,
        *,
        file: File,
    ) -> None: ...


class Polygon(Element, tag="Polygon"):
    """A polygon, or in 3D a prism.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    points : in m, required
        Its corners. In 3D they give the two axes other than `along`.
    along : x, y, z
        In 3D, the axis of the prism; `y`.
    min : in m
        In 3D, where it starts on that axis.
    max : in m
        Where it ends.
    hollow
        Makes it a vessel, with walls outside its surface; `false`.
    open
        The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`,
        `back`, `bottom`, `top`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    points = PointList[Points]()
    along = Attribute[Literal["x", "y", "z"]]()
    min = Formula[Number]()
    max = Formula[Number]()
    hollow = Flag[bool]()
    open = References[Names]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        points: Points,
        along: Literal["x", "y", "z"] | None = None,
        min: Number | None = None,
        max: Number | None = None,
        hollow: bool | None = None,
        open: Names | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Porous(Element, tag="Porous"):
    """A porous solid that stands still, such as rubble. Give it `d50`, or `linear` and `quadratic`.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    porosity : required
        The part of its volume that is pores.
    d50 : in m
        The median size of its stones, from which its resistance follows.
    linear : in 1/s
        A, in −∇p/ρ = A U + B |U| U for the Darcy velocity U; that of `d50`, or 0.
    quadratic : in 1/m
        B; that of `d50`, or 0.
    added_mass
        What the fluid's inertia gains, as a part of itself; 0.34 (1 − n) / n for a porosity n.
    """

    name = Attribute[str]()
    porosity = Formula[Number]()
    d50 = Formula[Number]()
    linear = Formula[Number]()
    quadratic = Formula[Number]()
    added_mass = Formula[Number]()

    def __init__(
        self,
        *children: Box | Cylinder | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank |
            Terrain | Custom,
        name: str,
        porosity: Number,
        d50: Number | None = None,
        linear: Number | None = None,
        quadratic: Number | None = None,
        added_mass: Number | None = None,
    ) -> None: ...


class Preset(Root, tag="Preset"):
    """A file of variables and tools, to include or to be the model.
    """

    def __init__(
        self,
        *children: Choice | Column | ForEachField | ForEachRate | Include | Initial | Plugin | Require |
            Tools | Variables | Custom,
    ) -> None: ...


class Pressure(Element, tag="Pressure"):
    """The gauge pressure at a point, and 0 when that is dry.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    at : in m, required
        The point, which may be on a wall.
    diameter : in m
        Of a sensor's face on a wall. If it is over two spacings, the probe reads the mean over that.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    at = Formula[Vector]()
    diameter = Formula[Number]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        at: Vector,
        diameter: Number | None = None,
    ) -> None: ...


class Probes(Element, tag="Probes"):
    """Holds the probes, which are the columns of `probes.csv`.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    every : in s
        The time between rows; each step.
    """

    every = Formula[Number]()

    def __init__(
        self,
        *children: Discharge | Displacement | Force | Heat | Level | Pressure | Temperature | Velocity |
            Volume | Custom,
        every: Number | None = None,
    ) -> None: ...


class Refine(Element, tag="Refine"):
    """Finer particles in its shapes or round a solid, which take shorter steps.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    spacing : in m, required
        The case's, halved from once to eight times.
    around
        One wall, body or elastic solid, in place of shapes.
    distance : in m
        How far the region reaches past that solid or its shapes; 0. Round a solid it is at least 5 of its
        spacings, or 3 in 3D.
    with_
        The wall or body that its shapes move with. They are given where that was written. Only if `not
        around`.
    """

    spacing = Formula[Number]()
    around = Reference[Name]()
    distance = Formula[Number]()
    with_ = Reference[Name]("with")

    def __init__(
        self,
        *children: Box | Cylinder | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank |
            Terrain | Custom,
        spacing: Number,
        around: Name | None = None,
        distance: Number | None = None,
        with_: Name | None = None,
    ) -> None: ...


class Region(Element, tag="Region"):
    """The part of a box in which a condition holds.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    min : in m, required
        The lower corner.
    max : in m, required
        The upper corner.
    where : required
        A formula of `r`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    min = Formula[Vector]()
    max = Formula[Vector]()
    where = Attribute[str]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        min: Vector,
        max: Vector,
        where: str,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Require(Element, tag="Require"):
    """Refuses the case unless a condition holds.

    Parameters
    ----------
    text
        The message.
    that : required
        The condition.
    warning
        Gives a warning of this kind, and refuses nothing.
    """

    that = Attribute[str]()
    warning = Attribute[str]()

    def __init__(
        self,
        text: str = "",
        *,
        that: str,
        warning: str | None = None,
    ) -> None: ...


class Signal(Element, tag="Signal"):
    """The one column of a table, less its mean, through a linear filter.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    of : required
        The table.
    gain
        A formula of `omega`; 1.
    lead : in rad
        The phase, as a formula of `omega`; 0.
    """

    name = Attribute[str]()
    of = Reference[Name]()
    gain = Formula[Number]()
    lead = Formula[Number]()

    def __init__(
        self,
        *,
        name: str,
        of: Name,
        gain: Number | None = None,
        lead: Number | None = None,
    ) -> None: ...


class Slider(Element, tag="Slider"):
    """A joint along which its body slides without turning, against a spring and a damper.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name
        If it has one, `bodies.csv` gets its columns.
    with_
        The body that it is joined to; the ground.
    at : in m
        Where it is; the centre of mass.
    axis : required
        That it slides along: `x`, `-y` or a vector.
    stiffness : in N/m
        Of a spring that is at rest at the start. It may be a formula of `t`; 0.
    damping : in N s/m
        Likewise; 0.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    at = Formula[Vector]()
    axis = Formula[Vector]()
    stiffness = Formula[Number]()
    damping = Formula[Number]()

    def __init__(
        self,
        *,
        name: str | None = None,
        with_: Name | None = None,
        at: Vector | None = None,
        axis: Vector,
        stiffness: Number | None = None,
        damping: Number | None = None,
    ) -> None: ...


class Sphere(Element, tag="Sphere"):
    """A sphere, or in 2D a disc.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    center : in m, required
        Its centre.
    radius : in m, required
        Its radius.
    hollow
        Makes it a vessel, with walls outside its surface; `false`.
    open
        The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`,
        `back`, `bottom`, `top`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    center = Formula[Vector]()
    radius = Formula[Number]()
    hollow = Flag[bool]()
    open = References[Names]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        center: Vector,
        radius: Number,
        hollow: bool | None = None,
        open: Names | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Spring(Element, tag="Spring"):
    """A straight spring with no weight.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name
        If it has one, `bodies.csv` gets its tension.
    at : in m
        Its end on the body; the centre of mass.
    to : in m, required
        Its far end, which is fixed unless it is `with` a body.
    with_
        The body that the far end is on.
    stiffness : in N/m, required
        This and the next two may be formulas of `t`.
    damping : in N s/m
        Along the line; 0.
    length : in m
        At rest, as in `1 + 0.2 * t` for a winch on a line with no mass; that at the start.
    """

    name = Attribute[str]()
    at = Formula[Vector]()
    to = Formula[Vector]()
    with_ = Reference[Name]("with")
    stiffness = Formula[Number]()
    damping = Formula[Number]()
    length = Formula[Number]()

    def __init__(
        self,
        *,
        name: str | None = None,
        at: Vector | None = None,
        to: Vector,
        with_: Name | None = None,
        stiffness: Number,
        damping: Number | None = None,
        length: Number | None = None,
    ) -> None: ...


class Subtract(Element, tag="Subtract"):
    """Shapes that are taken out of the others of their set.
    """

    def __init__(
        self,
        *children: Box | Cylinder | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank |
            Terrain | Custom,
    ) -> None: ...


class Table(Element, tag="Table"):
    """Makes each column of a file a function of the first.

    Parameters
    ----------
    name : required
        A name of its own.
    file
        The table.
    columns
        The names of its first columns, in place of a header's. `-` skips one.
    takes
        In a component, the element's attributes that it gets as its own.
    """

    name = Attribute[str]()
    file = FileName[File]()
    columns = References[Names]()
    takes = References[Names]()

    def __init__(
        self,
        *,
        name: str,
        file: File | None = None,
        columns: Names | None = None,
        takes: Names | None = None,
    ) -> None: ...


class Tank(Element, tag="Tank"):
    """A hollow box, with walls outside its faces.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    min : in m, required
        The lower corner.
    max : in m, required
        The upper corner.
    open
        The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`,
        `back`, `bottom`, `top`.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    min = Formula[Vector]()
    max = Formula[Vector]()
    open = References[Names]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        min: Vector,
        max: Vector,
        open: Names | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Temperature(Element, tag="Temperature"):
    """The mean temperature within about a spacing of a point, in the fluid or in a solid that conducts. It is
    0 where there is neither.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    at : in m, required
        The point, which may be on a wall.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    at = Formula[Vector]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        at: Vector,
    ) -> None: ...


class Terrain(Element, tag="Terrain"):
    """What lies under the ground, or its section in 2D.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    file : required
        A raster, or XYZ points.
    min : in m
        The lower x and y of the part that is used; those of the file.
    max : in m
        The upper ones.
    rim : in m
        The height of the top of a wall round the edge; none.
    bottom : in m
        The height of a flat underside, which a fluid or a body needs.
    gaps : in m
        A height for places that have none, or `interpolate`.
    no_data
        The values that stand for no height, or `none`.
    scale : in m
        The file's unit, as 0.001 for millimetres; 1.
    vertical_scale : in m
        The same for heights, and -1 for depths; `scale`.
    band
        That of a raster which holds the heights, from 1.
    columns
        The names of the columns of points, if no header has them.
    plane
        In 2D, the plane of the section, such as `y=0`.
    line : in m
        In 2D, the points in the plan that the section runs through.
    rotate : in rad
        The angle by which it is turned; 0.
    about : in m
        The point that it is turned about; the origin.
    axis
        In 3D, the direction that it is turned about: `x`, `-y` or a vector.
    translate : in m
        How far it is then moved; 0.
    """

    file = FileName[File]()
    min = Formula[Vector]()
    max = Formula[Vector]()
    rim = Formula[Number]()
    bottom = Formula[Number]()
    gaps = Formula[Number]()
    no_data = Formula[Value]()
    scale = Formula[Number]()
    vertical_scale = Formula[Number]()
    band = Formula[Number]()
    columns = References[Names]()
    plane = Attribute[str]()
    line = PointList[Points]()
    rotate = Formula[Number]()
    about = Formula[Vector]()
    axis = Formula[Vector]()
    translate = Formula[Vector]()

    def __init__(
        self,
        *,
        file: File,
        min: Vector | None = None,
        max: Vector | None = None,
        rim: Number | None = None,
        bottom: Number | None = None,
        gaps: Number | None = None,
        no_data: Value | None = None,
        scale: Number | None = None,
        vertical_scale: Number | None = None,
        band: Number | None = None,
        columns: Names | None = None,
        plane: str | None = None,
        line: Points | None = None,
        rotate: Number | None = None,
        about: Vector | None = None,
        axis: Vector | None = None,
        translate: Vector | None = None,
    ) -> None: ...


class Time(Element, tag="Time"):
    """When the run ends.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    end : in s
        The time at which it does.
    steps
        The number of steps, in place of that.
    horizon : in s
        The time that the domain and the sound speed are chosen for; `end`.
    """

    end = Formula[Number]()
    steps = Formula[Number]()
    horizon = Formula[Number]()

    def __init__(
        self,
        *,
        end: Number | None = None,
        steps: Number | None = None,
        horizon: Number | None = None,
    ) -> None: ...


class Tool(Element, tag="Tool"):
    """A tool of any type, such as a plug-in's.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        What its type takes.
    name : required
        A name of its own.
    type : required
        One of those below, or of a plug-in.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    name = Attribute[str]()
    type = Attribute[str]()
    before = Reference[Name]()
    after = Reference[Name]()
    once = Flag[bool]()
    every = Formula[Number]()
    nodes = Reference[Name]()
    enabled = Formula[Number]()
    help = Attribute[str]()
    run = Attribute[str]()

    def __init__(
        self,
        /,
        *children: Axis | Column | Tool,
        text: str = "",
        name: str,
        type: str,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
        **others: Value | Names | File,
    ) -> None: ...


class Tools(Element, tag="Tools"):
    """Holds tools and anchors.

    Parameters
    ----------
    nodes
        A set on whose nodes they run.
    """

    nodes = Reference[Name]()

    def __init__(
        self,
        *children: Anchor | Tool,
        nodes: Name | None = None,
    ) -> None: ...


class Variable(Element, tag="Variable"):
    """One value, a list or an array. `--set` and a sweep can change it.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    value
        At the start. If no tool writes it, it may follow `t`; 0.
    type
        `float`, `int`, `uint`, `long`, `ulong`, `vec`, `mat` or `axial`, or one with `*` for an array;
        `float`.
    length
        That of an array.
    count
        Makes it a list of so many.
    kind : variable, constant, varying, fact
        No tool may change a `constant`; `variable`.
    levels : each, coarsest
        The levels of spacing that work it out.
    coarser
        What it takes its value from on the coarser level.
    finer
        What it takes its value from on the finer level.
    nodes
        What it takes its value from on a solid's nodes.
    help
        A sentence on it, for the reference.
    """

    name = Attribute[str]()
    value = Formula[Value]()
    type = Attribute[str]()
    length = Formula[Number]()
    count = Formula[Number]()
    kind = Attribute[Literal["variable", "constant", "varying", "fact"]]()
    levels = Attribute[Literal["each", "coarsest"]]()
    coarser = Reference[Name]()
    finer = Reference[Name]()
    nodes = Reference[Name]()
    help = Attribute[str]()

    def __init__(
        self,
        *,
        name: str,
        value: Value | None = None,
        type: str | None = None,
        length: Number | None = None,
        count: Number | None = None,
        kind: Literal["variable", "constant", "varying", "fact"] | None = None,
        levels: Literal["each", "coarsest"] | None = None,
        coarser: Name | None = None,
        finer: Name | None = None,
        nodes: Name | None = None,
        help: str | None = None,
    ) -> None: ...


class Variables(Element, tag="Variables"):
    """Holds the variables, fields, functions and tables.
    """

    def __init__(
        self,
        *children: Field | Function | Signal | Table | Variable,
    ) -> None: ...


class Velocity(Element, tag="Velocity"):
    """The fluid's mean velocity within about a spacing of a point, and 0 when that is dry.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    at : in m, required
        The point, which may be on a wall.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    at = Formula[Vector]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        at: Vector,
    ) -> None: ...


class Volume(Element, tag="Volume"):
    """The volume of the particles of fluid whose centres are in a box. Per metre in 2D.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    with_
        The wall or body that it moves with. Its place is given where that was written.
    min : in m, required
        The lower corner.
    max : in m, required
        The upper corner.
    on
        A list of the fluids that count; all.
    """

    name = Attribute[str]()
    with_ = Reference[Name]("with")
    min = Formula[Vector]()
    max = Formula[Vector]()
    on = References[Names]()

    def __init__(
        self,
        *,
        name: str,
        with_: Name | None = None,
        min: Vector,
        max: Vector,
        on: Names | None = None,
    ) -> None: ...


class Wall(Element, tag="Wall"):
    """A solid boundary that stands still, or moves as it is told.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    slip : no, free
        Whether the fluid slips along it; `no`.
    roughness : in m
        Nikuradse's equivalent sand roughness; 0.
    contact_angle : in rad
        At which a surface meets it, through the densest fluid; 90°.
    temperature : in K
        That it is held at, as a formula of `r` and `t`; or, if it conducts, that at the start. Without this
        or the next it is insulated.
    heat_flux : in W/m²
        Into the fluid, as a formula of `r` and `t`.
    conductivity : in W/(m K)
        With this and the next, heat goes through it.
    heat_capacity : in J/(kg K)
        For each m³, if it is a wall with no `density`.
    velocity : in m/s
        Of a surface that slides within itself, as a belt does; a formula of `r` and `t`.
    density : in kg/m³
        By which its `heat_capacity` is for each kg. Only if `conductivity`.
    """

    name = Attribute[str]()
    slip = Attribute[Literal["no", "free"]]()
    roughness = Formula[Number]()
    contact_angle = Formula[Number]()
    temperature = Formula[Number]()
    heat_flux = Formula[Number]()
    conductivity = Formula[Number]()
    heat_capacity = Formula[Number]()
    velocity = Formula[Vector]()
    density = Formula[Number]()

    def __init__(
        self,
        *children: Box | Cylinder | Mesh | Motion | Particles | Polygon | Region | Sphere | Subtract |
            Tank | Terrain | Waves | Custom,
        name: str,
        slip: Literal["no", "free"] | None = None,
        roughness: Number | None = None,
        contact_angle: Number | None = None,
        temperature: Number | None = None,
        heat_flux: Number | None = None,
        conductivity: Number | None = None,
        heat_capacity: Number | None = None,
        velocity: Vector | None = None,
        density: Number | None = None,
    ) -> None: ...


class Waves(Element, tag="Waves"):
    """Moves its wall so that it makes the wave that is asked for.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    kind : regular, irregular, solitary, focused, series
        Of the waves; `regular`.
    maker : piston, flap
        How the wall moves; `piston`.
    height : in m
        From trough to crest. For an irregular sea the significant height, and for a solitary wave or a
        focused group that of the crest above the still water. Required if `not kind.series`, and else
        refused.
    period : in s
        For an irregular sea or a focused group, that of the peak. Required if `not (kind.solitary or
        kind.series)`, and else refused.
    depth : in m, required
        Of the still water at the paddle. If the case has other water there, it gets a warning.
    hinge : in m
        A point of the hinge, which may be above or below the floor. Required if `maker.flap`, and else
        refused.
    level : in m
        The height of the still surface; `depth`. Only if `maker.flap`.
    direction
        In which the waves go: an axis such as `-x`, or a level vector; `x`.
    absorb
        Whether the paddle absorbs the waves that come back to it; `true`.
    at : in m
        Where a group focuses, which it must have; or where a series is wanted, by default at the paddle. It
        leaves out the last axis. Only if `kind.focused or kind.series`.
    file
        A table of the time and the surface's height. Required if `kind.series`, and else refused.
    columns
        Names its columns, to choose one of several. Only if `kind.series`.
    time : in s
        When it does. Required if `kind.focused`, and else refused.
    start : in s
        When the paddle starts; 0.
    ramp : in s
        How long it takes to reach its stroke; two periods. Only if `not kind.solitary`.
    order
        Of Stokes' theory, 1 or 2; 2. Only if `kind.regular`.
    gamma
        JONSWAP's peak enhancement; 3.3. Only if `kind.irregular or kind.focused`.
    seed
        Any number; 1. Only if `kind.irregular`.
    components
        How many waves it is made of, up to 1,000; 128. Only if `kind.irregular or kind.focused`.
    angle : in rad
        Of oblique waves, to the left of `direction`; 0. Only if `dims == 3 and (kind.regular or
        kind.irregular)`.
    spreading : in rad
        The standard deviation of their directions; 0. Only if `dims == 3 and kind.irregular`.
    segments
        How many stretches of the paddle absorb by themselves; 16. Only if `angle or spreading`.
    """

    kind = Attribute[Literal["regular", "irregular", "solitary", "focused", "series"]]()
    maker = Attribute[Literal["piston", "flap"]]()
    height = Formula[Number]()
    period = Formula[Number]()
    depth = Formula[Number]()
    hinge = Formula[Vector]()
    level = Formula[Number]()
    direction = Formula[Vector]()
    absorb = Flag[bool]()
    at = Formula[Value]()
    file = FileName[File]()
    columns = References[Names]()
    time = Formula[Number]()
    start = Formula[Number]()
    ramp = Formula[Number]()
    order = Formula[Number]()
    gamma = Formula[Number]()
    seed = Formula[Number]()
    components = Formula[Number]()
    angle = Formula[Number]()
    spreading = Formula[Number]()
    segments = Formula[Number]()

    def __init__(
        self,
        *,
        kind: Literal["regular", "irregular", "solitary", "focused", "series"] | None = None,
        maker: Literal["piston", "flap"] | None = None,
        height: Number | None = None,
        period: Number | None = None,
        depth: Number,
        hinge: Vector | None = None,
        level: Number | None = None,
        direction: Vector | None = None,
        absorb: bool | None = None,
        at: Value | None = None,
        file: File | None = None,
        columns: Names | None = None,
        time: Number | None = None,
        start: Number | None = None,
        ramp: Number | None = None,
        order: Number | None = None,
        gamma: Number | None = None,
        seed: Number | None = None,
        components: Number | None = None,
        angle: Number | None = None,
        spreading: Number | None = None,
        segments: Number | None = None,
    ) -> None: ...


class EachTool(Tool, tag="Tool", tool_type="each"):
    """Runs statements for each particle.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        Statements.
    name : required
        A name of its own.
    on
        The sets that it runs for; `fluids`.
    where
        A condition on the particle, without which it is passed over.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    where = Attribute[str]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        on: Names | None = None,
        where: str | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class PairsTool(Tool, tag="Tool", tool_type="pairs"):
    """Sums over the neighbours j of each particle i.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        Statements.
    name : required
        A name of its own.
    on
        The sets that it runs for; `fluids`.
    from_
        The sets of the neighbours; `fluids`.
    self_
        `true` makes a particle its own neighbour too.
    where
        A condition on the particle, without which it is passed over.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    from_ = References[Names]("from")
    self_ = Flag[bool]("self")
    where = Attribute[str]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        on: Names | None = None,
        from_: Names | None = None,
        self_: bool | None = None,
        where: str | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class SetTool(Tool, tag="Tool", tool_type="set"):
    """Runs statements once, on scalars. Or, with `out` and `value`, gives one value to a whole variable.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        Statements, in place of `out` and `value`.
    name : required
        A name of its own.
    out
        A scalar, a field or an array.
    value
        A formula of scalars.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    out = Reference[Name]()
    value = Formula[Value]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        out: Name | None = None,
        value: Value | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class IfTool(Tool, tag="Tool", tool_type="if"):
    """Runs the tools between its tags, in their order, if the condition holds.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    condition : required
        A condition on scalars, which the host waits for.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    condition = Attribute[str]()

    def __init__(
        self,
        *children: Tool,
        name: str,
        condition: str,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class WhileTool(Tool, tag="Tool", tool_type="while"):
    """Runs the tools between its tags as long as the condition holds. A sum whose terms are all inside it
    starts afresh in each round.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    condition : required
        A condition on scalars, which the host waits for.
    limit
        The most rounds, after which the run fails; 10,000.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    condition = Attribute[str]()
    limit = Formula[Number]()

    def __init__(
        self,
        *children: Tool,
        name: str,
        condition: str,
        limit: Number | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class RepeatTool(Tool, tag="Tool", tool_type="repeat"):
    """Runs the tools between its tags so many times, with no wait between the rounds. Sums start afresh as
    they do in `while`.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    count : required
        A formula of scalars, which is read before the first round.
    until
        An anchor. As in `stages`, all that follows up to there is repeated too.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    count = Formula[Number]()
    until = Reference[Name]()

    def __init__(
        self,
        *children: Tool,
        name: str,
        count: Number,
        until: Name | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class StagesTool(Tool, tag="Tool", tool_type="stages"):
    """Repeats all that follows it up to an anchor, with whatever a case has put in there. It is the loop of a
    time scheme. Only in the phase of its own `run` does it repeat them.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    count : required
        How often.
    until : required
        The anchor.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    count = Formula[Number]()
    until = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        count: Number,
        until: Name,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class SolveTool(Tool, tag="Tool", tool_type="solve"):
    """Solves A x = b for a field, by conjugate gradients. The tools between its tags apply A: they make the
    field `NAME.product` from `NAME.trial`, where NAME is this tool's. `NAME.rounds` is how many rounds it
    took.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    on
        The sets that have unknowns; `fluids`.
    unknown : required
        The field x, of numbers or vectors. It starts from the value that it has.
    source : required
        A formula: b.
    weight
        A formula: the weight of a particle, under which A is symmetric and positive; `m`.
    diagonal
        A formula: about the diagonal of A, which speeds it up; 1.
    allowed
        A formula: the residual that is small enough, in the weighted mean of squares; 1e-4 of b.
    limit
        The most rounds, after which the run fails; 2,000.
    remedy
        What the message of that failure advises.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    unknown = Reference[Name]()
    source = Formula[Value]()
    weight = Formula[Value]()
    diagonal = Formula[Value]()
    allowed = Formula[Value]()
    limit = Formula[Number]()
    remedy = Attribute[str]()

    def __init__(
        self,
        *children: Tool,
        name: str,
        on: Names | None = None,
        unknown: Name,
        source: Value,
        weight: Value | None = None,
        diagonal: Value | None = None,
        allowed: Value | None = None,
        limit: Number | None = None,
        remedy: str | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class AssertTool(Tool, tag="Tool", tool_type="assert"):
    """Fails the run, with the values that it read, unless the condition holds.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        A message to add.
    name : required
        A name of its own.
    condition : required
        A condition on scalars.
    at
        A formula of the point to name.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    condition = Attribute[str]()
    at = Formula[Value]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        condition: str,
        at: Value | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class WarnTool(Tool, tag="Tool", tool_type="warn"):
    """Gives a warning the first time that the condition holds, and lets the run go on.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        The message. A formula of scalars between `{` and `}` stands for its value.
    name : required
        A name of its own.
    condition : required
        A condition on scalars.
    kind
        A word for it in `summary.json`; `case`.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    condition = Attribute[str]()
    kind = Attribute[str]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        condition: str,
        kind: str | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class ReportTool(Tool, tag="Tool", tool_type="report"):
    """Adds a row to a CSV file each time that it runs: `t`, and then scalars. It may hold `<Column name
    value>` elements, whose values are formulas.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    file : required
        Its name in the output folder.
    values
        A list of scalars, each a column of its own name.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    file = Attribute[str]()
    values = References[Names]()

    def __init__(
        self,
        *children: Column,
        name: str,
        file: str,
        values: Names | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class ReductionTool(Tool, tag="Tool", tool_type="reduction"):
    """Reduces numbers, vectors or matrices to one, with the same bits every time. `op` acts on each
    component.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        In place of `op`, OpenCL C that sets `c` from `a` and `b`, as in `c = a * b;`. Its result must not
        depend on the order. For matrices it acts on each row.
    name : required
        A name of its own.
    in_ : required
        A field or an array.
    out : required
        A `Variable` of the same type.
    op
        `sum`, `min` or `max`.
    null
        A value that takes part once, and is the result for no elements. Needed with a statement.
    on
        The sets whose particles take part; all.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    in_ = Reference[Name]("in")
    out = Reference[Name]()
    op = Attribute[str]()
    null = Formula[Value]()
    on = References[Names]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        in_: Name,
        out: Name,
        op: str | None = None,
        null: Value | None = None,
        on: Names | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class ScanTool(Tool, tag="Tool", tool_type="scan"):
    """The running sum, minimum or maximum of an array, with the same bits every time.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    in_ : required
        An array of any type.
    out : required
        One of the same type and length, or `in` itself.
    op
        `sum`, the default, `min` or `max`.
    inclusive
        `true`, the default; or `false`, which leaves each element out of its own result.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    in_ = Reference[Name]("in")
    out = Reference[Name]()
    op = Attribute[str]()
    inclusive = Flag[bool]()

    def __init__(
        self,
        *,
        name: str,
        in_: Name,
        out: Name,
        op: str | None = None,
        inclusive: bool | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class SortTool(Tool, tag="Tool", tool_type="sort"):
    """Sorts an array in place, rising. Equal keys keep their order, -0 ties with +0 and NaN comes last, so
    every algorithm gives the same result.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    in_ : required
        An array of `int`, `uint`, `long`, `ulong`, `float` or `double`.
    algorithm
        `radix`, the default and the fastest, which makes a pass for each 8 bits of the keys' range; `merge`;
        `bitonic`; or `network`, the odd-even network, which is quadratic and takes at most 65,536 keys.
    perm
        An array of `uint` that gets, at k, the former index of the key now at k.
    inv_perm
        One that gets the inverse of that.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    in_ = Reference[Name]("in")
    algorithm = Attribute[str]()
    perm = Reference[Name]()
    inv_perm = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        in_: Name,
        algorithm: str | None = None,
        perm: Name | None = None,
        inv_perm: Name | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class UnsortTool(Tool, tag="Tool", tool_type="unsort"):
    """Sets `out[by[k]] = in[k]`, for elements of any type. If `by` is no permutation, the run fails and
    nothing is written.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    in_ : required
        A field or an array.
    out : required
        Another, of the same type and length.
    by
        An array of `uint`, such as a sort's `perm`; or `id`, the default, which puts a field into id order.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    in_ = Reference[Name]("in")
    out = Reference[Name]()
    by = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        in_: Name,
        out: Name,
        by: Name | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class CopyTool(Tool, tag="Tool", tool_type="copy"):
    """Copies a field or an array. Between a field and an array, the array is in id order.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    in_ : required
        A field or an array.
    out : required
        Another, of the same type and length.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    in_ = Reference[Name]("in")
    out = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        in_: Name,
        out: Name,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class PairHistogramTool(Tool, tag="Tool", tool_type="pair-histogram"):
    """Counts pairs of particles into bins of their distance, at any range, and sums a weight over them. A bin
    holds its lower edge and not its upper. A pair counts once, at its nearest periodic image; within one
    set, i is the particle with the lower id.

    `<Axis name value min max bins scale>` between the tags bins by a formula of the pair too, or alone if
    the tool has no `bins`. There may be three axes and 4,194,304 bins in all.

    Counts have 64 bits. Sums are in fixed point, to 2^-38 of the bin's largest weight, so they repeat bit
    for bit. A weight that is not finite makes its bin's sum NaN. examples/rdf measures a radial
    distribution function.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    on
        The sets of i; `all`.
    from_
        The sets of j, which are the same or have none in common with them; those of `on`.
    min
        The distance at which the bins start; 0.
    max
        That at which they end. The time taken goes with the number of pairs within it.
    bins
        Their number.
    scale
        `linear`, the default, or `log`.
    within
        A distance from which on no pair counts, for a tool with no `max`.
    weight
        A formula of the pair, as in `pairs`, which about doubles the time; 1.
    file
        A CSV file in the output folder, which each run of the tool replaces. A row is a bin: `r_min`,
        `r_max`, `NAME_min` and `NAME_max` for each `Axis`, `count` and `sum`. The last axis runs fastest.
    counts
        An array of `ulong` that gets the counts, in that order.
    sums
        An array of `double` that gets the sums.
    accumulate
        `true` adds each run of the tool to those before.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    from_ = References[Names]("from")
    min = Formula[Value]()
    max = Formula[Value]()
    bins = Formula[Number]()
    scale = Attribute[str]()
    within = Formula[Value]()
    weight = Formula[Value]()
    file = Attribute[str]()
    counts = Reference[Name]()
    sums = Reference[Name]()
    accumulate = Flag[bool]()

    def __init__(
        self,
        *children: Axis,
        name: str,
        on: Names | None = None,
        from_: Names | None = None,
        min: Value | None = None,
        max: Value | None = None,
        bins: Number | None = None,
        scale: str | None = None,
        within: Value | None = None,
        weight: Value | None = None,
        file: str | None = None,
        counts: Name | None = None,
        sums: Name | None = None,
        accumulate: bool | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class AverageTool(Tool, tag="Tool", tool_type="average"):
    """Samples fields on a grid, and writes their means and extremes over time. It is the tool of `Average`,
    and needs `run="probes"`.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    label : required
        The name of its file, without `.vti`.
    min : required
        The grid's lower corner.
    max : required
        Its upper corner.
    pitch : required
        The most that its points are apart.
    from_
        The time at which it starts; 0.
    to
        That at which it ends; the run's.
    interval : required
        The time between samples.
    leads
        A field of a finer level. That is sampled where this is mostly over a half.
    fields : required
        A list of the fields that it samples, by the names that the case knows.
    fluids
        The sets that it samples; `fluids`.
    reach : required
        That of its kernel, Wendland's, which is cut down to the model's support.
    volume : required
        A field with the room that each particle of fluid or solid takes up.
    screen : required
        A vector field s. A particle is hidden from a point if s · (its place − the point) is over 1.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    label = Attribute[str]()
    min = Formula[Value]()
    max = Formula[Value]()
    pitch = Formula[Value]()
    from_ = Formula[Value]("from")
    to = Formula[Value]()
    interval = Formula[Number]()
    leads = Reference[Name]()
    fields = References[Names]()
    fluids = References[Names]()
    reach = Formula[Value]()
    volume = Reference[Name]()
    screen = Formula[Value]()

    def __init__(
        self,
        *,
        name: str,
        label: str,
        min: Value,
        max: Value,
        pitch: Value,
        from_: Value | None = None,
        to: Value | None = None,
        interval: Number,
        leads: Name | None = None,
        fields: Names,
        fluids: Names | None = None,
        reach: Value,
        volume: Name,
        screen: Value,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class SurfaceLoadsTool(Tool, tag="Tool", tool_type="surface-loads"):
    """Writes the loads on a solid's surface, as a series of meshes and of tables. It is the tool of `Loads`,
    and needs `run="probes"` in a component with `place="surface"`. For each small piece of the surface it
    samples the fluid before that, and gives its formulas these of the component's variables: `point`, the
    piece as it was written; `wetness`, the fluid's part of the room there; `mean_NAME` for each field; and
    `moment_NAME`, the mean of a scalar field times the way from the piece to the particle.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    on : required
        The solid.
    label
        What the names of its files start with; the solid's name.
    interval : required
        The time between them.
    place : required
        A formula: where the solid has taken `point`.
    pressure : required
        A formula: the pressure at `point`.
    share : required
        A formula: what that counts for in the sum of all levels.
    normal : required
        A field of the solid's particles: the way to their front, or 0.
    total : required
        Their whole load, whose resultant the nodal forces are made to have.
    balance
        `false` leaves them as they are sampled.
    front : required
        The part of that which `pressure` leaves out. It is spread over the surface at their front.
    back : required
        The same for their back.
    heat : required
        A vector field: in x the heat that they take up at their front, and in y that at their back.
    has_heat : required
        A constant. Unless it is 0, the meshes have that as a flux.
    fields : required
        A list of the fields that it samples, by the names that the case knows.
    fluids
        The sets that it samples; `fluids`.
    reach : required
        That of its kernel, Wendland's, which is cut down to the model's support.
    volume : required
        A field with the room that each particle of fluid or solid takes up.
    screen : required
        A vector field s. A particle is hidden from a point if s · (its place − the point) is over 1.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    label = Attribute[str]()
    interval = Formula[Number]()
    place = Formula[Value]()
    pressure = Formula[Value]()
    share = Formula[Value]()
    normal = Reference[Name]()
    total = Formula[Value]()
    balance = Flag[bool]()
    front = Formula[Value]()
    back = Formula[Value]()
    heat = Formula[Value]()
    has_heat = Formula[Value]()
    fields = References[Names]()
    fluids = References[Names]()
    reach = Formula[Value]()
    volume = Reference[Name]()
    screen = Formula[Value]()

    def __init__(
        self,
        *,
        name: str,
        on: Names,
        label: str | None = None,
        interval: Number,
        place: Value,
        pressure: Value,
        share: Value,
        normal: Name,
        total: Value,
        balance: bool | None = None,
        front: Value,
        back: Value,
        heat: Value,
        has_heat: Value,
        fields: Names,
        fluids: Names | None = None,
        reach: Value,
        volume: Name,
        screen: Value,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class PolylineTool(Tool, tag="Tool", tool_type="polyline"):
    """With `run="probes"`, writes a line through points as a series of VTP files, as a mooring does.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    label : required
        What the files' names start with.
    interval : required
        The time between them, such as `case.frame_interval`.
    count : required
        The number of points.
    place : required
        A function that gives each point from its number.
    value : required
        One that gives a number at each.
    value_name : required
        That number's name in the files.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    label = Attribute[str]()
    interval = Formula[Number]()
    count = Formula[Number]()
    place = Reference[Name]()
    value = Reference[Name]()
    value_name = Formula[Value]()

    def __init__(
        self,
        *,
        name: str,
        label: str,
        interval: Number,
        count: Number,
        place: Name,
        value: Name,
        value_name: Value,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class KernelTool(Tool, tag="Tool", tool_type="kernel"):
    """Runs OpenCL C, with each parameter bound to the variable of its name. See kernels.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    text
        OpenCL C.
    name : required
        A name of its own.
    path
        A file with the code, in place of text.
    entry
        The kernel to run, if the code has several.
    threads
        The number of work-items; `N`.
    neighbours
        A list of the fields that it reads from neighbours, which it then can go through.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    path = FileName[File]()
    entry = Attribute[str]()
    threads = Formula[Number]()
    neighbours = References[Names]()

    def __init__(
        self,
        text: str = "",
        *,
        name: str,
        path: File | None = None,
        entry: str | None = None,
        threads: Number | None = None,
        neighbours: Names | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class PythonTool(Tool, tag="Tool", tool_type="python"):
    """Calls `main(sim)` in a Python file. See hooks.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    path : required
        The file.
    reads
        A list of variables that it reads under names that are not written out in the file.
    writes
        The same for those that it writes.
    ranks
        `first`, the default, runs it once, on the whole case; `each` on every rank's own part.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    path = FileName[File]()
    reads = References[Names]()
    writes = References[Names]()
    ranks = Attribute[str]()

    def __init__(
        self,
        *,
        name: str,
        path: File,
        reads: Names | None = None,
        writes: Names | None = None,
        ranks: str | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class EmitTool(Tool, tag="Tool", tool_type="emit"):
    """Particles bear one new particle each, where they stand. It gets a new id, and takes the case's own
    fields from its parent. Any other field starts as it did in its set, or from 0 if it was not uniform
    there. Tools see it from the next sweep on, or once the block or the step has ended. Storage grows by
    itself.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    on : required
        The sets of the parents.
    into : required
        The set of the new particles, or a list of sets.
    where : required
        A field, which is not 0 in a parent. With a list of sets, it is 1 more than the `particle.set` that is
        wanted.
    copies
        A list of more fields to take from the parent, such as `m, u`.
    clones
        `true` takes the set and all fields from the parent.
    tells
        A field of the type long, in which the parent gets 1 more than the new id.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    into = References[Names]()
    where = Reference[Name]()
    copies = References[Names]()
    clones = Flag[bool]()
    tells = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        on: Names,
        into: Names,
        where: Name,
        copies: Names | None = None,
        clones: bool | None = None,
        tells: Name | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class MotionTool(Tool, tag="Tool", tool_type="motion"):
    """Evaluates a `Motion` and its first two derivatives at `t`, on the host. A wall that moves gets one by
    itself.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    translate
        A vector formula of `t`.
    rotate
        An angle as a formula of `t`; or in 3D, a vector of roll, pitch and yaw.
    axis
        If it is given, a table's roll, pitch or yaw is the angle.
    file
        A table, in place of those.
    columns
        The names of its columns.
    shifts : required
        Three variables of `vec` that get the shift and its derivatives.
    angles : required
        Three of `float` that get the angle and its derivatives.
    attitudes
        Three of `vec` that get roll, pitch and yaw, and their derivatives.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    translate = Formula[Value]()
    rotate = Formula[Value]()
    axis = Formula[Value]()
    file = FileName[File]()
    columns = References[Names]()
    shifts = References[Names]()
    angles = References[Names]()
    attitudes = References[Names]()

    def __init__(
        self,
        *,
        name: str,
        translate: Value | None = None,
        rotate: Value | None = None,
        axis: Value | None = None,
        file: File | None = None,
        columns: Names | None = None,
        shifts: Names,
        angles: Names,
        attitudes: Names | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class NeighboursTool(Tool, tag="Tool", tool_type="neighbours"):
    """Sorts the particles into their cells and renews their lists, if they have moved far enough. One is put
    in by itself after any tool that moves particles. `<Case binning>` chooses its sort.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    def __init__(
        self,
        *,
        name: str,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class AdvanceTool(Tool, tag="Tool", tool_type="advance"):
    """Adds `dt` to `t` and 1 to `iter`. A model has exactly one.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    def __init__(
        self,
        *,
        name: str,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class FinerTool(Tool, tag="Tool", tool_type="finer"):
    """Runs the next finer level to the end of this step. Before that, variables there take their `coarser`
    values, and afterwards those here take their `finer` ones. With `run="setup"` it first gives each
    particle there the nearest of its set here for a parent.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    link : required
        A field of the type long, in which a child has 1 more than its parent's id.
    number : required
        A field of the type int, in which those that a parent bears are numbered from 1.
    regroups : required
        A condition on scalars, without which no child is born or changes its parent.
    births : required
        A field with the number of children that a particle is to bear, where it stands.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    link = Reference[Name]()
    number = Reference[Name]()
    regroups = Attribute[str]()
    births = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        link: Name,
        number: Name,
        regroups: str,
        births: Name,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class CoarserTool(Tool, tag="Tool", tool_type="coarser"):
    """Does nothing but declare what the coarser level's `finer` does to this one.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    link : required
        A field of the type long, in which a child has 1 more than its parent's id.
    number : required
        A field of the type int, in which those that a parent bears are numbered from 1.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    link = Reference[Name]()
    number = Reference[Name]()

    def __init__(
        self,
        *,
        name: str,
        link: Name,
        number: Name,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...


class NodesTool(Tool, tag="Tool", tool_type="nodes"):
    """Gives a solid's nodes the values of its particles, runs their tools once, and gives the particles
    theirs. Among the nodes' own tools it only declares that.

    Below, what follows a semicolon is a default.

    Parameters
    ----------
    name : required
        A name of its own.
    on : required
        The set.
    follows
        `true` only gives the particles the nodes' values.
    before
        The tool or anchor that it runs before. See the pipeline.
    after
        The one that it runs after; `end`.
    once
        `true` runs it in the first step alone.
    every
        Runs it in every so many steps, from the first on.
    nodes
        A set on whose nodes it runs.
    enabled
        A formula of scalars. If it is 0 or false at the start, the tool is left out.
    help
        A sentence on it, for the reference.
    run
        `steps`, the default; `setup`, once before the first step; `always`, which is both; or `probes`,
        before each row of the tables, where it may change nothing that the flow reads.
    """

    on = References[Names]()
    follows = Flag[bool]()

    def __init__(
        self,
        *,
        name: str,
        on: Names,
        follows: bool | None = None,
        before: Name | None = None,
        after: Name | None = None,
        once: bool | None = None,
        every: Number | None = None,
        nodes: Name | None = None,
        enabled: Number | None = None,
        help: str | None = None,
        run: str | None = None,
    ) -> None: ...
