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
    Anything,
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
    """A damping zone (sponge layer) that absorbs waves.

    Parameters
    ----------
    from_ : in m, required
        A point on the plane where the damping begins.
    to : in m, required
        A point on the plane where the damping reaches full strength.
    strength : in 1/s
        The damping rate at full strength. Default: 12 √(g d) / L, where L is the zone's length and d is the
        height of the fluid above the lowest floor.
    velocity : in m/s
        The target velocity of the damping, such as a current, as a formula of `r` and `t`. Default: 0.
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
        A unique name.
    before
        The tool or anchor that this comes before.
    after
        The tool or anchor that this comes after.
    help
        A one-line description, for the reference pages.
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
    """Time averages and extremes of fields on a grid, with the fraction of the time for which each point is
    wet.

    Parameters
    ----------
    fields
        The fields to average, which may include the case's own. Default: `u, p`.
    from_ : in s
        The start time of the averaging. Default: 0.
    to : in s
        The end time of the averaging. Default: the end of the run.
    min : in m, required
        The lower corner of the grid.
    max : in m, required
        The upper corner of the grid. Make it equal to `min` on some axes for a plane or a line.
    pitch : in m
        The greatest distance between grid points. Default: the case's particle spacing.
    every : in s
        The sampling interval. Default: the time in which the fastest expected flow travels one particle
        spacing.
    on
        The fluids to sample. Default: all.
    name
        The name of the output file, without `.vti`. Default: `average`.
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
    """An axis of a `pair-histogram`, which bins the pairs by a formula.

    Parameters
    ----------
    name : required
        The prefix of the axis's column names.
    value : required
        The quantity to bin by, as a formula of the pair.
    min : required
        The lower edge of the first bin.
    max : required
        The upper edge of the last bin.
    bins : required
        The number of bins.
    scale : linear, log
        The spacing of the bins. Default: `linear`.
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
    """A rigid body that moves under fluid loads, gravity and contacts. Its points are given in the
    coordinates of its shapes, before any motion.

    Parameters
    ----------
    name : required
        A unique name.
    slip : no, free
        The boundary condition on the surface: no-slip or free-slip. Default: `no`.
    roughness : in m
        Nikuradse's equivalent sand roughness. Default: 0.
    contact_angle : in rad
        The contact angle, measured through the densest fluid. Default: π / 2 (90°).
    temperature : in K
        The prescribed temperature, as a formula of `r` and `t`, or the initial temperature of a conducting
        solid. By default the surface is adiabatic.
    heat_flux : in W/m²
        The prescribed heat flux into the fluid, as a formula of `r` and `t`.
    conductivity : in W/(m K)
        The thermal conductivity. Give it with `heat_capacity` to make the solid conduct heat.
    heat_capacity : in J/(kg K)
        The specific heat capacity. For a wall with no `density`, give it per m³ instead of per kg.
    density : in kg/m³
        The body's mean density. Give either this or `mass`.
    mass : in kg
        The body's mass, per metre in 2D. Give either this or `density`.
    center : in m
        The centre of mass. Default: the centroid of the shapes.
    inertia : in kg m²
        The moments of inertia about the centre of mass: a number in 2D, and `Ixx, Iyy, Izz` in 3D. Default:
        those of the shapes at uniform density.
    products : in kg m²
        The products of inertia in 3D: the integrals of xy, xz and yz over the mass. Default: 0 if `inertia`
        is given, and otherwise those of the shapes.
    velocity : in m/s
        The initial velocity. Default: 0.
    angular_velocity : in rad/s
        The initial angular velocity. Default: 0.
    lock
        The degrees of freedom to lock, in the global axes: any of `x`, `y` and `angle` in 2D, and of `x`,
        `y`, `z`, `roll`, `pitch` and `yaw` in 3D.
    hinge : in m
        A fixed pivot point, about which the body rotates.
    axis
        The body's only axis of rotation, in 3D. Without it, a `hinge` is a ball joint.
    friction
        The Coulomb friction coefficient in contacts. Between two bodies, the smaller applies. Default: 0.3.
    restitution
        The coefficient of restitution in contacts, up to 1. Values under 0.14 act as 0.14. Between two
        bodies, the smaller applies. Default: 0.3.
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
    """A solid box, or in 2D a rectangle.

    Parameters
    ----------
    min : in m, required
        The lower corner of the box.
    max : in m, required
        The upper corner of the box.
    hollow
        Whether the shape is a hollow vessel, with walls outside its surface. Default: `false`.
    open
        The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`,
        `bottom`, `top`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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

    Parameters
    ----------
    dims : 2, 3
        The number of dimensions.
    spacing : in m
        The initial particle spacing, which sets the resolution.
    gravity : in m/s²
        The acceleration of gravity, which may be a formula of `t`. Default: 9.81 downward.
    precision : single, double
        The floating-point precision on the device and in output frames. Default: `single`.
    binning : radix, merge, bitonic, network
        The algorithm that sorts particles into cells for the neighbour search. Default: `radix`.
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

    Parameters
    ----------
    name : required
        The attribute of `Model` that selects the part, which is also the folder of the shipped parts.
    default : required
        The part to use if `Model` names none.
    optional
        Whether the part may be `none`. Default: `false`.
    before
        The tool or anchor that this comes before.
    after
        The tool or anchor that this comes after.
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
    """A fixed support, which holds the part of an elastic solid that its shapes touch or overlap.

    Parameters
    ----------
    with_
        The wall or body that the clamp moves with. By default the clamp is stationary.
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

    Parameters
    ----------
    name
        The column's heading. Default: the formula.
    value : required
        The column's value, as a formula of scalars.
    unit
        The unit that plots show.
    unit_2d
        The unit in a 2D case. Default: `unit`.
    weight
        The weight of a refinement level's value in the sum over levels. Default: 1 on the coarsest level, and
        0 on the others.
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
    """Replaces its body with copies, one for each row of a table.

    Parameters
    ----------
    file : required
        The table, with one row for each copy.
    """

    file = FileName[File]()

    def __init__(
        self,
        *,
        file: File,
    ) -> None: ...


class Cylinder(Element, tag="Cylinder"):
    """A cylinder, in 3D only.

    Parameters
    ----------
    from_ : in m, required
        The centre of one end face.
    to : in m, required
        The centre of the other end face.
    radius : in m, required
        The radius.
    hollow
        Whether the shape is a hollow vessel, with walls outside its surface. Default: `false`.
    open
        The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`,
        `bottom`, `top`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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
    """A linear damper on a body: a force against its velocity, and a torque against its angular velocity.

    Parameters
    ----------
    damping : in N s/m
        The translational damping coefficient, which may be a formula of `t`. Default: 0.
    angular_damping : in N m s
        The rotational damping coefficient, which may be a formula of `t`. Default: 0.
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
    """A probe of the volume flow rate through a section, averaged since the previous row. `NAME.volume` is
    the cumulative volume. The section is the plane through the middle of a box, which is usually flat.
    Values are per metre in 2D.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    min : in m, required
        The lower corner of the box.
    max : in m, required
        The upper corner of the box.
    on
        The fluids to measure. Default: all.
    direction
        The section's normal, along which the flow is positive. Default: the axis on which the box is flat.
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
    """A probe of the displacement of a point in an elastic solid or a soil.

    Parameters
    ----------
    name : required
        A unique name.
    on : required
        The elastic solid or soil to measure.
    at : in m, required
        The point's undeformed position, which may be on the surface.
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
    """The computational domain: a box outside which fluid is removed and counted as lost.

    Parameters
    ----------
    min : in m
        The lower corner of the domain. Default: that of all particle sets, plus a margin.
    max : in m
        The upper corner of the domain. Default: that of all particle sets, plus a margin.
    max_loss
        The fraction of the fluid that may leave the domain before the run fails. Default: 0.05.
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
    """A deformable elastic solid, which moves freely unless a `Clamp` holds it.

    Parameters
    ----------
    name : required
        A unique name.
    slip : no, free
        The boundary condition on the surface: no-slip or free-slip. Default: `no`.
    roughness : in m
        Nikuradse's equivalent sand roughness. Default: 0.
    contact_angle : in rad
        The contact angle, measured through the densest fluid. Default: π / 2 (90°).
    temperature : in K
        The prescribed temperature, as a formula of `r` and `t`, or the initial temperature of a conducting
        solid. By default the surface is adiabatic.
    heat_flux : in W/m²
        The prescribed heat flux into the fluid, as a formula of `r` and `t`.
    conductivity : in W/(m K)
        The thermal conductivity. Give it with `heat_capacity` to make the solid conduct heat.
    heat_capacity : in J/(kg K)
        The specific heat capacity. For a wall with no `density`, give it per m³ instead of per kg.
    density : in kg/m³, required
        The density of the material.
    young : in Pa, required
        Young's modulus.
    poisson : required
        Poisson's ratio, under 0.5.
    spacing : in m
        The spacing of the solid's nodes. Default: the fluid's particle spacing at the solid's centroid.
    law : neo_hookean, st_venant
        The constitutive law. Default: `neo_hookean`.
    stress : in Pa
        A constitutive law of your own: the first Piola-Kirchhoff stress, as a formula of the deformation
        gradient `F`. Allowed only if `not law.st_venant`.
    damping : in 1/s
        The mass-proportional damping coefficient. Vibration amplitudes decay at half this rate. Default: 0.
    velocity : in m/s
        The initial velocity. Default: 0.
    angular_velocity : in rad/s
        The initial angular velocity about the centroid. Default: 0.
    friction
        The Coulomb friction coefficient in contacts. Default: 0.3.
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
    """A quantity with a value for each particle.

    Parameters
    ----------
    name : required
        A unique name.
    value
        The initial value, as a formula of `r` and of earlier fields. Default: 0.
    type
        The data type: `float`, `int`, `uint`, `long`, `ulong`, `vec`, `mat` or `axial`. Default: `float`.
    rate
        The name of a second field to declare, which the model integrates as this field's time derivative.
    coarser
        The variable or field on the next coarser refinement level that supplies the value.
    finer
        The variable or field on the next finer refinement level that supplies the value.
    nodes
        The variable or field on a solid's nodes that supplies the value.
    particles
        The field of a solid's particles that supplies this field's values on the nodes.
    help
        A one-line description, for the reference pages.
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
    """The space that the walls enclose, filled with fluid up to a level.

    Parameters
    ----------
    level : in m, required
        The elevation of the free surface.
    at : in m
        A point inside the one pool to fill. By default all pools are filled.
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
    """A liquid or a gas, which initially fills its shapes. A fluid that only enters later has no shapes.

    Parameters
    ----------
    name : required
        A unique name.
    density : in kg/m³, required
        The reference density, at rest.
    viscosity : in m²/s
        The kinematic viscosity, which may be a formula for a non-Newtonian fluid. Default: 0.
    velocity : in m/s
        The initial velocity, as a formula of `r`. Default: 0.
    pressure : in Pa
        The initial pressure, as a formula of `r`. Default: hydrostatic.
    sound_speed : in m/s
        The numerical speed of sound. Default: chosen by the model.
    surface_tension : in N/m
        The surface tension of the fluid's free surface. Default: 0.
    conductivity : in W/(m K)
        The thermal conductivity. Give it with `heat_capacity` to turn on heat transfer.
    heat_capacity : in J/(kg K)
        The specific heat capacity at constant pressure.
    expansion : in 1/K
        The volumetric thermal expansion coefficient, which drives buoyancy. Default: 0. Allowed only if
        `conductivity`.
    temperature : in K
        The initial temperature, as a formula of `r`. Default: 293.15. Allowed only if `conductivity`.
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
    """A template that is repeated for each of the case's own fields. Inside it, the field is called `field`.

    Parameters
    ----------
    of : all, reals, integers
        The fields to repeat the template for. Default: `all`.
    """

    of = Attribute[Literal["all", "reals", "integers"]]()

    def __init__(
        self,
        *children: Tools | Variables | Custom,
        of: Literal["all", "reals", "integers"] | None = None,
    ) -> None: ...


class ForEachRate(Element, tag="ForEachRate"):
    """A template that is repeated for each field with a rate. Inside it, they are called `field` and `rate`.
    """

    def __init__(
        self,
        *children: Tools | Variables | Custom,
    ) -> None: ...


class Force(Element, tag="Force"):
    """A probe of the fluid's force on solids, including shear. `NAME.moment` is its moment. Values are per
    metre in 2D.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    on : required
        The walls, bodies, elastic solids or soils whose loads are summed.
    about : in m
        The reference point of the moment. Default: the solid's centre of rotation, or else the origin.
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
    """A named formula, which is substituted wherever it is called.

    Parameters
    ----------
    text
        The function's formula.
    name : required
        A unique name.
    of
        The names of the function's parameters.
    type
        The data type that the function must return.
    help
        A one-line description, for the reference pages.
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
    """A soil or other granular material, which is elastic until it yields, and then flows.

    Parameters
    ----------
    name : required
        A unique name.
    density : in kg/m³, required
        The bulk density of the soil, including its pores.
    friction : in rad, required
        The angle of internal friction.
    cohesion : in Pa
        The cohesion, or shear strength at zero normal stress. Default: 0.
    dilatancy : in rad
        The dilatancy angle, which sets how much the soil expands in shear. Default: 0.
    young : in Pa
        Young's modulus. The model's sound speed sets a minimum, which is also the default.
    poisson
        Poisson's ratio. Default: 0.3.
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
    """A probe of the heat flow into solids, from the fluid and from other solids. Values are per metre in 2D.

    Parameters
    ----------
    name : required
        A unique name.
    on : required
        The walls, bodies or elastic solids whose heat flows are summed.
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
    """A revolute joint, about which a body rotates, with an optional torsional spring and damper.

    Parameters
    ----------
    name
        The joint's name. A named joint gets columns in `bodies.csv`.
    with_
        The other body of the joint. Default: the ground.
    at : in m
        The position of the joint. Default: the body's centre of mass.
    axis
        The axis of rotation. Without it, the hinge is a ball joint. Allowed only if `dims == 3`.
    stiffness : in N m/rad
        The stiffness of a torsional spring that is unloaded at the start. It may be a formula of `t`.
        Default: 0. Allowed only if `dims == 2 or axis`.
    damping : in N m s/rad
        The rotational damping coefficient, which may be a formula of `t`. Default: 0. Allowed only if `dims
        == 2 or axis`.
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
        The path of the file, or the name of a shipped preset.
    dims : 2, 3
        The number of dimensions that the case must have for the file to be read.
    if_declared
        A variable that must already be declared for the file to be read.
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
    """Initial conditions: statements that set fields at the start, in double precision.

    Parameters
    ----------
    text
        Statements.
    on
        The particle sets to initialise.
    """

    on = References[Names]()

    def __init__(
        self,
        text: str = "",
        *,
        on: Names | None = None,
    ) -> None: ...


class Inlet(Element, tag="Inlet"):
    """An inflow boundary, which supplies fluid. Prescribe one of `velocity`, `discharge`, `pressure` and
    `level`, or both `level` and `discharge` for supercritical flow.

    Parameters
    ----------
    name : required
        A unique name.
    direction : required
        The flow direction, normal to the opening, such as `x`, `-y` or a vector.
    min : in m
        One corner of a rectangular opening.
    max : in m
        The opposite corner, with the same coordinate as `min` along `direction`.
    center : in m
        The centre of a circular opening, as an alternative to `min` and `max`. A circular opening may face
        any direction.
    radius : in m
        The radius of a circular opening.
    fluid
        The fluid that enters through an inlet, or that initially fills an outlet. An inlet needs it if the
        case has several fluids.
    velocity : in m/s
        The prescribed velocity, as a vector formula of `r` and `t`.
    discharge : in m³/s
        The prescribed volume flow rate, as a formula of `t`. It is per metre in 2D.
    pressure : in Pa
        The prescribed pressure, as a formula of `r` and `t`.
    level : in m
        The prescribed surface elevation at the opening, as a formula of `t`.
    temperature : in K
        The temperature of the inflow, as a formula of `r` and `t`. Default: the fluid's own, or for backflow
        through an outlet, that of the fluid that has left.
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
    """A wave gauge, which reads the surface elevation: the floor's elevation plus the wetted length of a
    vertical wire. A submerged solid counts as wet, and under a deck that is flush with the water the gauge
    reads the underside. A gauge on a moving solid reads in that solid's frame.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    at : in m, required
        The horizontal position of the gauge: x in 2D, and x, y in 3D.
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
    """An external force and torque on a body, as formulas of `t` and of any scalar variable.

    Parameters
    ----------
    force : in N
        The force vector. Default: 0.
    torque : in N m
        The torque: a number in 2D, and a vector in 3D. Default: 0.
    at : in m
        The point on the body where the force acts. Default: the centre of mass.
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
    """Output of the pressure and shear on a solid's surface, as a time series of meshes and of tables of
    nodal forces. A `Mesh` inside this element replaces the solid's own surface mesh.

    Parameters
    ----------
    on : required
        The wall or body whose loads are written.
    every : in s, required
        The output interval.
    name
        The prefix of the file names. Default: the solid's name.
    within : in m
        The greatest distance allowed between the `Mesh` and the solid's surface. Default: two particle
        spacings. Allowed only if `Mesh`.
    subdivide
        Whether the triangles of the solid's `Mesh` shapes are cut down to about the particle spacing. Use it
        for a pressure map on a coarse CAD mesh. Default: `false`. Allowed only if `not Mesh`.
    balance
        Whether the nodal forces are corrected to add up to the reading of a `Force` probe. Default: `true`.
    """

    on = Reference[Name]()
    every = Formula[Number]()
    name = Attribute[str]()
    within = Formula[Number]()
    subdivide = Flag[bool]()
    balance = Flag[bool]()

    def __init__(
        self,
        *children: Mesh | Custom,
        on: Name,
        every: Number,
        name: str | None = None,
        within: Number | None = None,
        subdivide: bool | None = None,
        balance: bool | None = None,
    ) -> None: ...


class Mesh(Element, tag="Mesh"):
    """The volume that a surface mesh encloses, or its cross-section in 2D.

    Parameters
    ----------
    file : required
        The mesh file: STL, OBJ, PLY, legacy VTK or VTP.
    scale : in m
        The file's unit of length, such as 0.001 for millimetres. Default: 1.
    mirror : x, y, z
        Adds the mirror image in the plane where this coordinate of the file is 0, as for half a hull.
    sheet
        Whether a wall treats the surface, open or closed, as a thin plate with no interior. Default: `false`.
    plane
        The plane of the cross-section in a 2D case, such as `y=0`.
    hollow
        Whether the shape is a hollow vessel, with walls outside its surface. Default: `false`.
    open
        The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`,
        `bottom`, `top`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
    """

    file = FileName[File]()
    scale = Formula[Number]()
    mirror = Attribute[Literal["x", "y", "z"]]()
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
        mirror: Literal["x", "y", "z"] | None = None,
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

    Parameters
    ----------
    preset
        A preset that replaces the whole model, or `none`. Default: `delta_sph`.
    damping : fine, monaghan, none
        The model's damping part: a shipped choice, or an `.xml` file of your own.
    diffusion : antuono, fourtakas, molteni, none
        The model's diffusion part: a shipped choice, or an `.xml` file of your own.
    integrator : leapfrog, midpoint
        The model's integrator part: a shipped choice, or an `.xml` file of your own.
    kernel : cubic, quintic, wendland2, wendland4
        The model's kernel part: a shipped choice, or an `.xml` file of your own.
    packing : relaxed, none
        The model's packing part: a shipped choice, or an `.xml` file of your own.
    scheme : delta, riemann
        The model's scheme part: a shipped choice, or an `.xml` file of your own.
    shifting : interior, none
        The model's shifting part: a shipped choice, or an `.xml` file of your own.
    tension : controlled, none
        The model's tension part: a shipped choice, or an `.xml` file of your own.
    turbulence : smagorinsky, none
        The model's turbulence part: a shipped choice, or an `.xml` file of your own.
    viscosity : monaghan, morris, stress
        The model's viscosity part: a shipped choice, or an `.xml` file of your own.
    adaptive
        An internal variable of the model. Default: `case.sound_speed > 0 ? 0 : 1`.
    allowed_compression
        An internal variable of the model. Default: `0.01`.
    alpha
        The artificial viscosity coefficient α. Default: `0.02`.
    braking_steps
        An internal variable of the model. Default: `6`.
    bulk
        The coefficient of the bulk viscosity, which damps short acoustic waves. Default: `0.5`.
    c0
        The initial speed of sound. Default: `case.sound_speed > 0 ? case.sound_speed : 10 * foreseen_speed`.
    c_b1
        An internal variable of the model. Default: `0.1355`.
    c_b2
        An internal variable of the model. Default: `0.622`.
    c_w1
        An internal variable of the model. Default: `c_b1 / kappa^2 + (1 + c_b2) / prandtl`.
    clearance
        The least distance from a wall's face to a fluid particle's centre. Default: `0.15 * spacing`.
    column_points
        An internal variable of the model. Default: `ceil(support / spacing - 1e-3)`.
    correction
        1 to apply the kernel gradient correction, or 0 to omit it. Default: `case.has_waves`.
    courant
        The Courant (CFL) number. Default: `0.9`.
    delta
        The density diffusion coefficient δ. Default: `0.1`.
    far_away
        An internal variable of the model. Default: `2 * length(case.max - case.min)`.
    first_speed
        An internal variable of the model. Default: `foreseen_speed > 0 ? min(foreseen_speed, c0 / 10) : c0 /
        10`.
    foreseen_speed
        An internal variable of the model. Default: `max(inviscid_speed(), creeping_speed())`.
    gain
        An internal variable of the model. Default: `1`.
    gas_courant
        An internal variable of the model. Default: `1.1`.
    gas_damping
        An internal variable of the model. Default: `0.35`.
    gas_stiffness
        An internal variable of the model. Default: `1.4 * 101325`.
    h
        The smoothing length. Default: `(case.dims == 2 ? 2 : 1.45) * spacing`.
    has_gas
        An internal variable of the model. Default: `is_far_lighter(case.least_density) ? 1 : 0`.
    implicit
        1 to integrate viscosity with implicit steps, or 0 for explicit steps. Default: `case.viscosity_varies
        > 0 or case.top_viscosity > implicit_from() * finest_h() * least_sound_speed() ? 1 : 0`.
    is_viscous
        An internal variable of the model. Default: `case.viscosity_varies > 0 or case.top_viscosity > 1e-4 *
        c0 * spacing ? 1 : 0`.
    kappa
        An internal variable of the model. Default: `0.41`.
    kernel_scale
        An internal variable of the model. Default: `case.dims == 2 ? 7 / (4 * pi * h^2) : 21 / (16 * pi *
        h^3)`.
    last_sound_speed
        An internal variable of the model. Default: `c0`.
    layer_steps
        An internal variable of the model. Default: `16`.
    layer_tension_limit
        An internal variable of the model. Default: `0.3`.
    least_energy
        An internal variable of the model. Default: `inf`.
    line_friction
        An internal variable of the model. Default: `0.7`.
    liquid_density
        The density of the heaviest fluid, excluding soils. Default: `case.density`.
    mean_depth
        An internal variable of the model. Default: `0.65 * spacing`.
    mean_support
        An internal variable of the model. Default: `case.dims == 3 ? 0.995 : 1`.
    most_gain
        An internal variable of the model. Default: `30`.
    most_laminar
        An internal variable of the model. Default: `1e-3 * c0 * spacing`.
    packing_rounds
        The greatest number of particle packing iterations before the first step. Default: `400`.
    pinched_strength
        An internal variable of the model. Default: `2`.
    plug_creep
        The greatest shear rate of an unyielded plug, as a fraction of the flow's overall shear rate. It caps
        a non-Newtonian viscosity. Default: `1e-5`.
    prandtl
        An internal variable of the model. Default: `2 / 3`.
    rescaling
        An internal variable of the model. Default: `1`.
    settling_time
        The relaxation time of the `stiffening` term in the equation of state. Default: `0.5 *
        max(case.breadth, 10 * h) / c0`.
    shift
        The strength of particle shifting. Default: `8`.
    skin
        The greatest margin of the Verlet neighbour lists, as a fraction of the kernel support. Default:
        `case.dims == 2 ? 0.35 : 0.3`.
    smagorinsky
        The Smagorinsky constant. Default: `0.12`.
    stiffening
        The fluid's relative extra stiffness against fast compression, which damps long acoustic waves.
        Default: `0.5`.
    support
        The kernel's support radius. Default: `2 * h`.
    surface_compression
        An internal variable of the model. Default: `0.5`.
    surface_tension_limit
        An internal variable of the model. Default: `0.1`.
    thickening
        The cap on a non-Newtonian viscosity, as a multiple of its value at the flow's overall shear rate.
        Default: `100`.
    top_sound
        An internal variable of the model. Default: `c0 * sqrt(1 + stiffening)`.
    viscous_tolerance
        An internal variable of the model. Default: `0.02`.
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
        **others: Anything,
    ) -> None: ...


class Mooring(Element, tag="Mooring"):
    """A mooring line, which carries tension only. With a `mass` it hangs under its weight, has drag, and can
    lie on the seabed. Without one it is straight.

    Parameters
    ----------
    name
        The line's name. A named line has its tension written to `bodies.csv`.
    at : in m
        The attachment point (fairlead) on the body. Default: the centre of mass.
    with_
        The body that the far end is attached to.
    damping : in N s/m
        The axial damping coefficient. Default: 0.
    length : in m
        The unstretched length. On a massless line, a formula such as `1 + 0.2 * t` models a winch. Default:
        the initial distance between the ends.
    to : in m
        The far end (anchor), which is fixed unless `with` names a body. Required if, and allowed only if,
        `not file`.
    stiffness : in N/m
        The stiffness of the whole line, EA / length. On a massless line, this, `damping` and `length` may be
        formulas of `t`. Allowed only if `not file`.
    mass : in kg/m
        The line's mass per unit length, in air.
    axial_stiffness : in N
        The axial stiffness EA, as an alternative to `stiffness`. Allowed only if `mass`.
    diameter : in m
        The volume-equivalent diameter. For a chain, use 1.8 times the bar diameter. Required if, and allowed
        only if, `mass`.
    segments
        The number of straight segments in the line, up to 100. Default: 20. Allowed only if `mass`.
    drag
        The transverse drag coefficient, based on the diameter. Default: 1.6. Allowed only if `mass`.
    axial_drag
        The axial drag coefficient, based on the circumference. Default: 0.05. Allowed only if `mass`.
    added_mass
        The transverse added mass coefficient. Default: 1. Allowed only if `mass`.
    axial_added_mass
        The axial added mass coefficient. Default: 0. Allowed only if `mass`.
    seabed : in m
        The elevation of a level, frictionless seabed. Default: that of `to`, if it is a fixed point under
        water and below `at`. Allowed only if `mass`.
    file
        A MoorDyn input file, which replaces the attributes of a single line. Each line in the file becomes a
        mooring.
    origin : in m
        The position of the MoorDyn file's origin in the case's coordinates. Default: 0.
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
    """The prescribed motion of a wall, from formulas or a table: a rotation followed by a translation.

    Parameters
    ----------
    translate : in m
        The displacement, as a vector formula of `t`.
    rotate : in rad
        The rotation angle, as a formula of `t`. In 3D with no `axis`, give three angles: roll, pitch and yaw.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    file
        A table of the motion, as an alternative to the formulas.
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
    """An outflow boundary, which removes fluid. Prescribe one of `velocity`, `discharge`, `pressure` and
    `level`. By default the pressure is 0.

    Parameters
    ----------
    name : required
        A unique name.
    direction : required
        The flow direction, normal to the opening, such as `x`, `-y` or a vector.
    min : in m
        One corner of a rectangular opening.
    max : in m
        The opposite corner, with the same coordinate as `min` along `direction`.
    center : in m
        The centre of a circular opening, as an alternative to `min` and `max`. A circular opening may face
        any direction.
    radius : in m
        The radius of a circular opening.
    fluid
        The fluid that enters through an inlet, or that initially fills an outlet. An inlet needs it if the
        case has several fluids.
    velocity : in m/s
        The prescribed velocity, as a vector formula of `r` and `t`.
    discharge : in m³/s
        The prescribed volume flow rate, as a formula of `t`. It is per metre in 2D.
    pressure : in Pa
        The prescribed pressure, as a formula of `r` and `t`.
    level : in m
        The prescribed surface elevation at the opening, as a formula of `t`.
    temperature : in K
        The temperature of the inflow, as a formula of `r` and `t`. Default: the fluid's own, or for backflow
        through an outlet, that of the fluid that has left.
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
    """The output of frames, which are snapshots of the particles. The first and the last are always written.

    Parameters
    ----------
    every : in s
        The time between frames.
    fields
        The fields to write. Default: `u`, `rho`, `p` and the case's own fields.
    format : hdf, vtu, csv
        The file format of the frames. Default: `hdf`.
    compress
        Whether the frames are compressed. Default: `false`.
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
    """Particles read from a file, either as a shape or as a set of their own with no physics.

    Parameters
    ----------
    name
        The name of the set, if the particles form one of their own.
    file : required
        The particle file: a table, or an output frame.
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
        The periodic axis.
    min : in m, required
        The coordinate of the lower periodic boundary.
    max : in m, required
        The coordinate of the upper periodic boundary.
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
        The plug-in's shared library.
    """

    file = FileName[File]()

    def __init__(
        self,
        *,
        file: File,
    ) -> None: ...


class Polygon(Element, tag="Polygon"):
    """A polygon, or in 3D a prism.

    Parameters
    ----------
    points : in m, required
        The polygon's vertices. In 3D they have the two coordinates other than `along`.
    along : x, y, z
        The axis of extrusion in 3D. Default: `y`.
    min : in m
        The coordinate on the axis `along` where the prism starts, in 3D.
    max : in m
        The coordinate on the axis `along` where the prism ends, in 3D.
    hollow
        Whether the shape is a hollow vessel, with walls outside its surface. Default: `false`.
    open
        The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`,
        `bottom`, `top`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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
    """A stationary porous medium, such as a rubble mound. Give its resistance by `d50`, or by `linear` and
    `quadratic`.

    Parameters
    ----------
    name : required
        A unique name.
    porosity : required
        The porosity n: the pores' fraction of the volume.
    d50 : in m
        The median stone diameter, which sets the flow resistance.
    linear : in 1/s
        The linear (Darcy) coefficient A in −∇p/ρ = A U + B |U| U, where U is the Darcy velocity. Default:
        from `d50`, or else 0.
    quadratic : in 1/m
        The quadratic (Forchheimer) coefficient B. Default: from `d50`, or else 0.
    added_mass
        The added mass coefficient: the relative increase in the pore fluid's inertia. Default: 0.34 (1 − n) /
        n.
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
    """A probe of the gauge pressure at a point. When dry it reads the ambient pressure, which is usually 0.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    at : in m, required
        The position of the probe, which may be on a wall.
    diameter : in m
        The face diameter of a wall-mounted sensor. If it is over two particle spacings, the probe reads the
        mean over the face.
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

    Parameters
    ----------
    every : in s
        The sampling interval. Default: every time step.
    """

    every = Formula[Number]()

    def __init__(
        self,
        *children: Discharge | Displacement | Force | Heat | Level | Pressure | Temperature | Velocity |
            Volume | Custom,
        every: Number | None = None,
    ) -> None: ...


class Refine(Element, tag="Refine"):
    """A refinement region, with finer particles and shorter time steps, inside its shapes or around a solid.

    Parameters
    ----------
    spacing : in m, required
        The particle spacing in the region: the case's spacing, halved one to eight times.
    around
        The wall, body or elastic solid to refine around, as an alternative to shapes.
    distance : in m
        The margin by which the region extends beyond the solid or the shapes. Around a solid it is at least 6
        of the region's spacings in 2D, and 4 in 3D. Default: 0.
    with_
        The wall or body that the region moves with. Give the region's shapes in the coordinates of that
        solid's shapes, before any motion. Allowed only if `not around`.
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

    Parameters
    ----------
    min : in m, required
        The lower corner of the box.
    max : in m, required
        The upper corner of the box.
    where : required
        The condition, as a formula of `r`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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
    """An input check, which rejects the case unless a condition holds.

    Parameters
    ----------
    text
        The message.
    that : required
        The condition that must hold.
    warning
        The kind of warning to give instead of rejecting the case.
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
    """A table's single data column, with its mean removed, passed through a linear filter.

    Parameters
    ----------
    name : required
        A unique name.
    of : required
        The `Table` that holds the input signal.
    gain
        The filter's gain, as a formula of the angular frequency `omega`. Default: 1.
    lead : in rad
        The filter's phase lead, as a formula of the angular frequency `omega`. Default: 0.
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
    """A prismatic joint, along which a body slides without rotating, with an optional spring and damper.

    Parameters
    ----------
    name
        The joint's name. A named joint gets columns in `bodies.csv`.
    with_
        The other body of the joint. Default: the ground.
    at : in m
        The position of the joint. Default: the body's centre of mass.
    axis : required
        The sliding direction, such as `x`, `-y` or a vector.
    stiffness : in N/m
        The stiffness of a spring that is unloaded at the start. It may be a formula of `t`. Default: 0.
    damping : in N s/m
        The damping coefficient along the axis, which may be a formula of `t`. Default: 0.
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

    Parameters
    ----------
    center : in m, required
        The centre.
    radius : in m, required
        The radius.
    hollow
        Whether the shape is a hollow vessel, with walls outside its surface. Default: `false`.
    open
        The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`,
        `bottom`, `top`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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
    """A straight, massless linear spring, which acts in both tension and compression.

    Parameters
    ----------
    name
        The line's name. A named line has its tension written to `bodies.csv`.
    at : in m
        The attachment point (fairlead) on the body. Default: the centre of mass.
    to : in m, required
        The far end (anchor), which is fixed unless `with` names a body.
    with_
        The body that the far end is attached to.
    stiffness : in N/m, required
        The spring stiffness. This, `damping` and `length` may be formulas of `t`.
    damping : in N s/m
        The axial damping coefficient. Default: 0.
    length : in m
        The unstretched length. On a massless line, a formula such as `1 + 0.2 * t` models a winch. Default:
        the initial distance between the ends.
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
    """Shapes that are subtracted from the other shapes of their set.
    """

    def __init__(
        self,
        *children: Box | Cylinder | Mesh | Particles | Polygon | Region | Sphere | Subtract | Tank |
            Terrain | Custom,
    ) -> None: ...


class Table(Element, tag="Table"):
    """A data file, each of whose columns becomes a function of the first column.

    Parameters
    ----------
    name : required
        A unique name.
    file
        The file that holds the table.
    columns
        The names of the leading columns, which override the header's. `-` skips a column.
    takes
        In a component, the element's attributes that are passed on to the table.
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

    Parameters
    ----------
    min : in m, required
        The lower corner of the box.
    max : in m, required
        The upper corner of the box.
    open
        The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`,
        `bottom`, `top`.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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
    """A probe of the temperature in the fluid or in a conducting solid, averaged within about one particle
    spacing of a point. It reads 0 where there is neither.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    at : in m, required
        The position of the probe, which may be on a wall.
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
    """The ground below a terrain or bathymetry, or its cross-section in 2D.

    Parameters
    ----------
    file : required
        The elevation data: a raster, or XYZ points.
    min : in m
        The lower x and y of the window of data to use. Default: the file's extent.
    max : in m
        The upper x and y of the window of data to use. Default: the file's extent.
    rim : in m
        The top elevation of a wall around the terrain's edge. Default: no wall.
    bottom : in m
        The elevation of a flat underside, which a fluid or a body needs.
    gaps : in m
        How to fill places without data: an elevation, or `interpolate`.
    no_data
        The values that mark missing elevations (NoData), or `none`.
    scale : in m
        The file's unit of length, such as 0.001 for millimetres. Default: 1.
    vertical_scale : in m
        The file's unit of elevation. Use -1 for depths in metres. Default: `scale`.
    band
        The raster band that holds the elevations, counted from 1.
    columns
        The column names of an XYZ file whose header lacks them.
    plane
        The plane of the cross-section in a 2D case, such as `y=0`.
    line : in m
        The points, in plan view, that the cross-section of a 2D case runs through.
    rotate : in rad
        The angle by which the shape is rotated. Default: 0.
    about : in m
        The centre of rotation. Default: the origin.
    axis
        The axis of rotation in 3D, such as `x`, `-y` or a vector.
    translate : in m
        The translation of the shape, applied after the rotation. Default: 0.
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
    """The duration of the run.

    Parameters
    ----------
    end : in s
        The simulation time at which the run ends.
    steps
        The number of time steps to run, as an alternative to `end`.
    horizon : in s
        The duration that the domain and the sound speed are chosen for. Default: `end`.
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

    Parameters
    ----------
    text
        The text that the tool's type takes, such as statements.
    name : required
        A unique name.
    type : required
        The type of tool: a built-in one, or one from a plug-in.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
        **others: Anything,
    ) -> None: ...


class Tools(Element, tag="Tools"):
    """Holds tools and anchors.

    Parameters
    ----------
    nodes
        The set on whose nodes the tools run.
    """

    nodes = Reference[Name]()

    def __init__(
        self,
        *children: Anchor | Tool,
        nodes: Name | None = None,
    ) -> None: ...


class Variable(Element, tag="Variable"):
    """A named value, list or array, which `--set` and parameter sweeps can change.

    Parameters
    ----------
    name : required
        A unique name.
    value
        The initial value. It may be a formula of `t` if no tool writes the variable. Default: 0.
    type
        The data type: `float`, `int`, `uint`, `long`, `ulong`, `vec`, `mat` or `axial`. Add `*` for an array.
        Default: `float`.
    length
        The number of elements in an array.
    count
        The number of values, which makes the variable a list.
    kind : variable, constant, varying, fact
        The kind of variable. No tool may change a `constant`. Default: `variable`.
    levels : each, coarsest
        The refinement levels that compute the value. With `coarsest`, the other levels get a copy.
    coarser
        The variable or field on the next coarser refinement level that supplies the value.
    finer
        The variable or field on the next finer refinement level that supplies the value.
    nodes
        The variable or field on a solid's nodes that supplies the value.
    help
        A one-line description, for the reference pages.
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
    """A probe of the fluid's velocity, averaged within about one particle spacing of a point. It reads 0 when
    dry.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    at : in m, required
        The position of the probe, which may be on a wall.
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
    """A probe of the fluid volume in a box, which counts the particles whose centres are inside. Values are
    per metre in 2D.

    Parameters
    ----------
    name : required
        A unique name.
    with_
        The wall or body that the probe moves with. Give the probe's position in the coordinates of that
        solid's shapes, before any motion.
    min : in m, required
        The lower corner of the box.
    max : in m, required
        The upper corner of the box.
    on
        The fluids to measure. Default: all.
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
    """A solid boundary, which is fixed or has a prescribed motion.

    Parameters
    ----------
    name : required
        A unique name.
    slip : no, free
        The boundary condition on the surface: no-slip or free-slip. Default: `no`.
    roughness : in m
        Nikuradse's equivalent sand roughness. Default: 0.
    contact_angle : in rad
        The contact angle, measured through the densest fluid. Default: π / 2 (90°).
    temperature : in K
        The prescribed temperature, as a formula of `r` and `t`, or the initial temperature of a conducting
        solid. By default the surface is adiabatic.
    heat_flux : in W/m²
        The prescribed heat flux into the fluid, as a formula of `r` and `t`.
    conductivity : in W/(m K)
        The thermal conductivity. Give it with `heat_capacity` to make the solid conduct heat.
    heat_capacity : in J/(kg K)
        The specific heat capacity. For a wall with no `density`, give it per m³ instead of per kg.
    velocity : in m/s
        The tangential velocity of a surface that slides in place, like a belt, as a formula of `r` and `t`.
    density : in kg/m³
        The density of a conducting wall. With it, `heat_capacity` is per kg instead of per m³. Allowed only
        if `conductivity`.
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
    """A wave maker, which moves its wall as a paddle to generate the specified waves.

    Parameters
    ----------
    kind : regular, irregular, solitary, focused, series
        The type of waves. Default: `regular`.
    maker : piston, flap
        The type of paddle. Default: `piston`.
    height : in m
        The wave height, from trough to crest. For an irregular sea it is the significant wave height. For a
        solitary wave or a focused group it is the crest's height above still water. Required if, and allowed
        only if, `not kind.series`.
    period : in s
        The wave period. For an irregular sea or a focused group it is the peak period. Required if, and
        allowed only if, `not (kind.solitary or kind.series)`.
    depth : in m, required
        The still water depth at the paddle. A warning is given if the case's actual depth differs.
    hinge : in m
        A point on the flap's hinge line, which may be above or below the floor. Required if, and allowed only
        if, `maker.flap`.
    level : in m
        The elevation of the still water surface. Default: `depth`. Allowed only if `maker.flap`.
    direction
        The direction of wave propagation: an axis such as `-x`, or a horizontal vector. Default: `x`.
    absorb
        Whether the paddle has active absorption of reflected waves. Default: `true`.
    at : in m
        The horizontal position where a group focuses, or where a time series is reproduced. A focused group
        requires it. Default for a series: the paddle's position. Allowed only if `kind.focused or
        kind.series`.
    file
        A table of time and surface elevation. Required if, and allowed only if, `kind.series`.
    columns
        The names of the table's columns, to select one of several records. Allowed only if `kind.series`.
    time : in s
        The time at which the group focuses. Required if, and allowed only if, `kind.focused`.
    start : in s
        The time at which the paddle starts, or for a series, at which the record's time 0 falls. Default: 0.
    ramp : in s
        The ramp-up time, in which the paddle reaches its full stroke. Default: two periods. Allowed only if
        `not kind.solitary`.
    order
        The order of Stokes wave theory, 1 or 2. Default: 2. Allowed only if `kind.regular`.
    gamma
        The JONSWAP peak enhancement factor. Default: 3.3. Allowed only if `kind.irregular or kind.focused`.
    seed
        The random seed of the sea, which may be any number. Default: 1. Allowed only if `kind.irregular`.
    components
        The number of wave components, up to 1,000. Default: 128. Allowed only if `kind.irregular or
        kind.focused`.
    angle : in rad
        The angle of oblique waves, positive to the left of `direction`. Default: 0. Allowed only if `dims ==
        3 and (kind.regular or kind.irregular)`.
    spreading : in rad
        The directional spreading: the standard deviation of the wave direction. Default: 0. Allowed only if
        `dims == 3 and kind.irregular`.
    segments
        The number of paddle segments that absorb independently. Default: 16. Allowed only if `angle or
        spreading`.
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

    Parameters
    ----------
    text
        Statements.
    name : required
        A unique name.
    on
        The sets of particles that the tool runs on. Default: `fluids`.
    where
        A condition that selects the particles. The others are skipped.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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

    Parameters
    ----------
    text
        Statements.
    name : required
        A unique name.
    on
        The sets of particles that the tool runs on. Default: `fluids`.
    from_
        The sets that the neighbours come from. Default: `fluids`.
    self_
        Whether a particle also counts as its own neighbour. Default: `false`.
    where
        A condition that selects the particles. The others are skipped.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Runs statements once, on scalars. Alternatively, with `out` and `value`, fills a whole variable with
    one value.

    Parameters
    ----------
    text
        Statements, as an alternative to `out` and `value`.
    name : required
        A unique name.
    out
        The scalar, field or array to fill.
    value
        The value to fill `out` with, as a formula of scalars.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Runs the tools nested in it, in order, if the condition holds.

    Parameters
    ----------
    name : required
        A unique name.
    condition : required
        A condition on scalars. The host waits for the device to evaluate it.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Repeats the tools nested in it as long as the condition holds. A sum whose terms are all inside the
    loop is reset in each iteration.

    Parameters
    ----------
    name : required
        A unique name.
    condition : required
        A condition on scalars. The host waits for the device to evaluate it.
    limit
        The iteration limit, beyond which the run fails. Default: 10,000.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Repeats the tools nested in it a given number of times, without waiting for the device between
    iterations. Sums are reset as in `while`.

    Parameters
    ----------
    name : required
        A unique name.
    count : required
        The number of iterations, as a formula of scalars that is evaluated before the first one.
    until
        An anchor that extends the loop. As in `stages`, all the following tools up to that anchor are
        repeated too.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """The stage loop of a time integrator. Repeats all the following tools up to an anchor, including any
    that a case has inserted. It repeats them only in the phase that its own `run` names.

    Parameters
    ----------
    name : required
        A unique name.
    count : required
        The number of stages.
    until : required
        The anchor at which the loop ends.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Solves the linear system A x = b for a field, by conjugate gradients. The nested tools apply the
    operator A: they compute the field `NAME.product` from `NAME.trial`, where NAME is this tool's name.
    `NAME.rounds` is the number of iterations taken.

    Parameters
    ----------
    name : required
        A unique name.
    on
        The sets whose particles have unknowns. Default: `fluids`.
    unknown : required
        The field x to solve for, of numbers or vectors. Its current value is the initial guess.
    source : required
        The right-hand side b, as a formula.
    weight
        The particle weight under which A is symmetric and positive definite, as a formula. Default: `m`.
    diagonal
        The approximate diagonal of A, as a formula, for Jacobi preconditioning. Default: 1.
    allowed
        The tolerance on the residual, as a formula, which is compared in the weighted mean square. Default:
        1e-4 of b.
    limit
        The iteration limit, beyond which the run fails. Default: 2,000.
    remedy
        The advice to add to the error message if the iteration limit is reached.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Stops the run with an error unless the condition holds. The message shows the values that the condition
    read.

    Parameters
    ----------
    text
        Text to add to the error message.
    name : required
        A unique name.
    condition : required
        A condition on scalars.
    at
        The position to report in the error message, as a formula.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Gives a warning the first time that the condition holds, and lets the run continue.

    Parameters
    ----------
    text
        The warning's message. A formula of scalars between `{` and `}` is replaced by its value.
    name : required
        A unique name.
    condition : required
        A condition on scalars.
    kind
        The warning's category in `summary.json`. Default: `case`.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Appends a row to a CSV file each time that it runs, with `t` followed by scalars. It may hold `<Column
    name value>` elements, whose values are formulas.

    Parameters
    ----------
    name : required
        A unique name.
    file : required
        The name of the CSV file in the output folder.
    values
        A list of scalars to write, each in a column named after it.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Reduces a field or an array of numbers, vectors or matrices to one value, reproducibly to the bit. `op`
    acts on each component.

    Parameters
    ----------
    text
        A custom operation instead of `op`: OpenCL C that sets `c` from `a` and `b`, as in `c = a * b;`. Its
        result must not depend on the order. For matrices it acts on each row.
    name : required
        A unique name.
    in_ : required
        A field or an array to read.
    out : required
        The `Variable` that receives the result, of the same type as the input.
    op
        The operation: `sum`, `min` or `max`.
    null
        The initial value, which enters the reduction once and is the result for an empty input. Custom code
        requires it.
    on
        The sets whose particles are included. Default: all.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Computes the running (prefix) sum, minimum or maximum of an array, reproducibly to the bit.

    Parameters
    ----------
    name : required
        A unique name.
    in_ : required
        The input array, of any type.
    out : required
        The output array, of the same type and length as the input. It may be `in` itself.
    op
        The operation: `sum`, `min` or `max`. Default: `sum`.
    inclusive
        Whether each element is included in its own result. Default: `true`.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Sorts an array in place, in ascending order. The sort is stable, -0 ties with +0 and NaN comes last, so
    every algorithm gives the same result.

    Parameters
    ----------
    name : required
        A unique name.
    in_ : required
        The array to sort, of `int`, `uint`, `long`, `ulong`, `float` or `double`.
    algorithm
        The algorithm: `radix`, the fastest, with one pass for each 8 bits of the keys' range; `merge`;
        `bitonic`; or `network`, the odd-even network, which takes quadratic time and at most 65,536 keys.
        Default: `radix`.
    perm
        An array of `uint` that receives the permutation. Element k is the former index of the key now at k.
    inv_perm
        An array of `uint` that receives the inverse permutation.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Undoes a sort: sets `out[by[k]] = in[k]`, for elements of any type. If `by` is not a permutation, the
    run fails and nothing is written.

    Parameters
    ----------
    name : required
        A unique name.
    in_ : required
        A field or an array to read.
    out : required
        A different field or array to write, of the same type and length as the input.
    by
        An array of `uint` with the permutation, such as a sort's `perm`, or `id` to put a field into id
        order. Default: `id`.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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

    Parameters
    ----------
    name : required
        A unique name.
    in_ : required
        A field or an array to read.
    out : required
        A different field or array to write, of the same type and length as the input.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Builds a histogram of the distances between pairs of particles, at any range, and sums a weight in each
    bin. A bin includes its lower edge and excludes its upper edge. Each pair counts once, at its nearest
    periodic image. Within one set, i is the particle with the lower id.

    A nested `<Axis name value min max bins scale>` also bins by a formula of the pair, or by that alone if
    the tool has no `bins`. The limits are three axes and 4,194,304 bins in total.

    Counts have 64 bits. Sums use fixed point, with a resolution of 2^-38 of the bin's largest weight, so
    they are reproducible to the bit. A weight that is not finite makes its bin's sum NaN. examples/rdf
    measures a radial distribution function.

    Parameters
    ----------
    name : required
        A unique name.
    on
        The sets of the particles i. Default: `all`.
    from_
        The sets of the particles j, which must equal those of `on` or be disjoint from them. Default: those
        of `on`.
    min
        The distance at the lower edge of the first bin. Default: 0.
    max
        The distance at the upper edge of the last bin. The cost is proportional to the number of pairs within
        it.
    bins
        The number of distance bins.
    scale
        The spacing of the bins: `linear` or `log`. Default: `linear`.
    within
        The cutoff distance, at or beyond which pairs are ignored, for a tool with no `max`.
    weight
        The weight to sum, as a formula of the pair like those in `pairs`. It about doubles the cost. Default:
        1.
    file
        A CSV file in the output folder, which is overwritten each time that the tool runs. Each row is a bin,
        with `r_min`, `r_max`, `NAME_min` and `NAME_max` for each `Axis`, `count` and `sum`. The last axis
        varies fastest.
    counts
        An array of `ulong` that receives the counts, in the order of the rows of `file`.
    sums
        An array of `double` that receives the sums of the weight.
    accumulate
        Whether the histogram accumulates over all runs of the tool. Default: `false`.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Samples fields on a grid, and writes their time averages and extremes. It implements `Average`, and
    needs `run="probes"`.

    Parameters
    ----------
    name : required
        A unique name.
    label : required
        The name of the output file, without `.vti`.
    min : required
        The lower corner of the grid.
    max : required
        The upper corner of the grid.
    pitch : required
        The greatest distance between grid points.
    from_
        The start time of the averaging. Default: 0.
    to
        The end time of the averaging. Default: the end of the run.
    interval : required
        The time between samples.
    leads
        A field with the weight of a finer refinement level. That level is sampled where the weight is mostly
        over 0.5.
    fields : required
        A list of the fields to sample, by their names in the case.
    fluids
        The sets of particles to sample. Default: `fluids`.
    reach : required
        The radius of the Wendland sampling kernel, which is capped at the model's kernel support.
    volume : required
        A field with the volume that each fluid or solid particle occupies.
    screen : required
        A vector field s that screens particles behind thin plates. A particle is hidden from a point if s ·
        (its position − the point) is over 1.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Writes the loads on a solid's surface, as a time series of meshes and of tables. It implements `Loads`,
    and needs `run="probes"` in a component with `place="surface"`. It samples the fluid in front of each
    small patch of the surface, and sets these variables of the component for its formulas: `point`, the
    patch's position before any motion; `wetness`, the fluid's volume fraction there; `mean_NAME`, the mean
    of each field; and `moment_NAME`, the mean of a scalar field times the vector from the patch to the
    particle.

    Parameters
    ----------
    name : required
        A unique name.
    on : required
        The solid whose loads are written.
    label
        The prefix of the file names. Default: the solid's name.
    interval : required
        The output interval.
    place : required
        The current position of `point` on the moving solid, as a formula.
    pressure : required
        The pressure at `point`, as a formula.
    share : required
        The weight of this level's pressure in the sum over refinement levels, as a formula.
    normal : required
        A field with the normal towards the front of each solid particle, or 0.
    total : required
        The total load on each solid particle. The nodal forces are corrected to have the same resultant.
    balance
        Whether the nodal forces are corrected to match `total`, instead of being left as sampled. Default:
        `true`.
    front : required
        The part of a particle's load that `pressure` leaves out, which is spread over the surface at its
        front.
    back : required
        The part of a particle's load that `pressure` leaves out, which is spread over the surface at its
        back.
    heat : required
        A vector field with the heat flow into each solid particle: x at its front, and y at its back.
    has_heat : required
        A constant. Unless it is 0, the meshes include `heat` as a heat flux.
    fields : required
        A list of the fields to sample, by their names in the case.
    fluids
        The sets of particles to sample. Default: `fluids`.
    reach : required
        The radius of the Wendland sampling kernel, which is capped at the model's kernel support.
    volume : required
        A field with the volume that each fluid or solid particle occupies.
    screen : required
        A vector field s that screens particles behind thin plates. A particle is hidden from a point if s ·
        (its position − the point) is over 1.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Writes a polyline, such as a mooring, as a time series of VTP files. It needs `run="probes"`.

    Parameters
    ----------
    name : required
        A unique name.
    label : required
        The prefix of the file names.
    interval : required
        The output interval, such as `case.frame_interval`.
    count : required
        The number of points.
    place : required
        A function that returns a point's position from its index.
    value : required
        A function that returns a scalar value at a point from its index.
    value_name : required
        The name of that scalar, `value`, in the files.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
    """

    label = Attribute[str]()
    interval = Formula[Number]()
    count = Formula[Number]()
    place = Reference[Name]()
    value = Reference[Name]()
    value_name = Attribute[str]()

    def __init__(
        self,
        *,
        name: str,
        label: str,
        interval: Number,
        count: Number,
        place: Name,
        value: Name,
        value_name: str,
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

    Parameters
    ----------
    text
        OpenCL C.
    name : required
        A unique name.
    path
        A file with the OpenCL code, as an alternative to inline text.
    entry
        The kernel to run, if the code has several.
    threads
        The number of work-items. Default: `N`.
    neighbours
        A list of the fields that the kernel reads from neighbours, which lets it loop over them.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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

    Parameters
    ----------
    name : required
        A unique name.
    path : required
        The Python file.
    reads
        A list of the variables that the hook reads under names that do not appear literally in the file.
    writes
        A list of the variables that the hook writes under names that do not appear literally in the file.
    ranks
        The MPI ranks that run the tool: `first` runs it once, on the whole case, and `each` runs it on every
        rank's own part. Default: `first`.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Creates one new particle at the position of each selected parent. The new particle gets a new id, and
    inherits the case's own fields from its parent. Any other field takes its initial value in the new
    particle's set, or 0 if that was not uniform. Tools see the particle from the next sweep over the
    particles, or once the block or the step has ended. Storage grows automatically.

    Parameters
    ----------
    name : required
        A unique name.
    on : required
        The sets of the parent particles.
    into : required
        The set of the new particles, or a list of sets.
    where : required
        A field that is non-zero for each parent. If `into` is a list, its value is the target's
        `particle.set` plus 1.
    copies
        A list of further fields to inherit from the parent, such as `m, u`.
    clones
        Whether the new particle inherits its parent's set and all its fields. Default: `false`.
    tells
        A field of type long, in which the parent receives the new particle's id plus 1.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Evaluates a `Motion` and its first two time derivatives at `t`, on the host. A moving wall gets this
    tool automatically.

    Parameters
    ----------
    name : required
        A unique name.
    translate
        The displacement, as a vector formula of `t`.
    rotate
        The rotation angle as a formula of `t`, or in 3D a vector of roll, pitch and yaw.
    axis
        The axis of rotation. If it is given, the table's roll, pitch or yaw column is the angle about it.
    file
        A table of the motion, as an alternative to `translate` and `rotate`.
    columns
        The names of the table's columns.
    shifts : required
        Three `vec` variables that receive the displacement, velocity and acceleration.
    angles : required
        Three `float` variables that receive the angle and its first two derivatives.
    attitudes
        Three `vec` variables that receive roll, pitch and yaw, and their first two derivatives.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Sorts the particles into cells and rebuilds their neighbour lists, if they have moved far enough. It is
    inserted automatically after any tool that moves particles. `<Case binning>` chooses the sorting
    algorithm.

    Parameters
    ----------
    name : required
        A unique name.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Advances the time: adds `dt` to `t` and 1 to `iter`. A model has exactly one such tool.

    Parameters
    ----------
    name : required
        A unique name.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Advances the next finer refinement level to the end of this step. Beforehand, that level's variables
    receive their `coarser` values. Afterwards, this level's receive their `finer` values. With
    `run="setup"` it first assigns each finer particle a parent: the nearest particle of the same set on
    this level.

    Parameters
    ----------
    name : required
        A unique name.
    link : required
        A field of type long, in which a child particle holds its parent's id plus 1.
    number : required
        A field of type int, which numbers the new children of each parent from 1.
    regroups : required
        A condition on scalars that must hold for children to be created or to change parent.
    births : required
        A field with the number of children to create at each particle's position.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Declares what the coarser level's `finer` tool does to this level. It computes nothing itself.

    Parameters
    ----------
    name : required
        A unique name.
    link : required
        A field of type long, in which a child particle holds its parent's id plus 1.
    number : required
        A field of type int, which numbers the new children of each parent from 1.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
    """Transfers values from a solid's particles to its nodes, runs the nodes' tools once, and transfers the
    results back. Among the nodes' own tools, it only declares that transfer.

    Parameters
    ----------
    name : required
        A unique name.
    on : required
        The solid that has the nodes.
    follows
        Whether the tool only transfers the nodes' values to the particles. Default: `false`.
    before
        The tool or anchor that this tool runs before. See the pipeline.
    after
        The tool or anchor that this tool runs after. Default: `end`.
    once
        Whether the tool runs in the first time step only. Default: `false`.
    every
        The number of time steps between runs of the tool, starting with the first step. Default: 1.
    nodes
        The set on whose nodes the tool runs.
    enabled
        A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out.
    help
        A one-line description, for the reference.
    run
        When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in
        both; or `probes`, before each row of the output tables, where it may not change anything that the
        flow reads. Default: `steps`.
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
