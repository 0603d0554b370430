"""A body's copies, placed from a table."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

COPIES = """<Case dims="2" spacing="0.02" gravity="0, 0">
  <Body name="block" density="500" {attributes}><Box min="0, 0" max="0.2, 0.1"/>
    <Copies file="places.csv"/>{children}</Body>{extra}
  <Probes every="0.05"/><Time end="0.5"/></Case>"""
CLEAN = "x,y,angle\n1,0,0\n2,0.5,1.5\n"


def copies(attributes="", children="", extra=""):
    return COPIES.format(attributes=attributes, children=children, extra=extra)


def test_copies_start_where_their_rows_say_and_have_their_own_masses_and_lines(sphlume):
    sphlume.write("places.csv", "x,y,angle (deg),density\n1,0,0,500\n2,0.5,90,2000\n")
    children = '<Load force="2, 0"/><Spring name="tie" at="0.2, 0.05" to="0, 5" stiffness="1e-6"/>'
    extra = """<Variables><Field name="mark"/></Variables><Initial on="block">mark = 1;</Initial>"""
    results = sphlume.run(copies(children=children, extra=extra))
    bodies, second = results.bodies, results.frame("block_2", 0)
    assert bodies["block_1.x"] == pytest.approx(1.1 + 2 / 10 * bodies["t"] ** 2 / 2, abs=1e-5)
    assert bodies["block_2.x"] == pytest.approx(2.1 + 2 / 40 * bodies["t"] ** 2 / 2, abs=1e-5)
    assert bodies["block_2.angle"] == pytest.approx(np.pi / 2, abs=1e-5)
    assert bodies["tie_2.tension"][0] == pytest.approx(0, abs=1e-12)
    assert np.ptp(second["r"], axis=0)[:2] == pytest.approx([0.08, 0.18], abs=1e-5)
    assert (second["mark"] == 1).all()


def test_a_turned_copy_tumbles_as_a_body_that_is_written_so(sphlume):
    turn = Rotation.from_euler("xyz", [0.3, -0.7, 1.1])
    sphlume.write("places.csv", "x,roll,pitch,yaw\n2,0.3,-0.7,1.1\n")
    axis = ", ".join(map(str, turn.as_rotvec()))
    box = '<Box min="-0.2, -0.1, -0.15" max="0.2, 0.1, 0.15"'
    results = sphlume.run(f"""<Case dims="3" spacing="0.05" gravity="0, 0, 0">
      <Body name="copy" density="500" angular_velocity="1, 2, 3">{box}/><Copies file="places.csv"/></Body>
      <Body name="written" density="500" angular_velocity="1, 2, 3">
        {box} rotate="{turn.magnitude()}" axis="{axis}"/></Body>
      <Time end="1"/></Case>""")
    assert [results.bodies[f"copy_1.{name}"][0] for name in ("roll", "pitch", "yaw")] == pytest.approx(
        [0.3, -0.7, 1.1], abs=1e-6
    )
    assert np.abs(results.frame("written")["r"] - results.frame("written", 0)["r"]).max() > 0.2
    assert results.frame("copy_1")["r"] - [2, 0, 0] == pytest.approx(results.frame("written")["r"], abs=1e-4)


def test_copies_take_their_anchors_and_joints_along_and_move_alike(sphlume):
    sphlume.write("places.csv", "x,y\n0,0\n3,0.5\n")
    table = sphlume.run("""<Case dims="2" spacing="0.025">
      <Body name="fore" mass="2"><Box min="0, 0" max="0.2, 0.1"/><Copies file="places.csv"/>
        <Hinge name="pin" at="-0.1, 0.05"/>
        <Mooring name="chain" at="0.2, 0.1" to="0.5, 0.6" length="0.62" mass="0.5" diameter="0.01"
                 axial_stiffness="1e3" segments="4"/></Body>
      <Body name="aft" mass="1"><Box min="0.4, 0" max="0.6, 0.1"/><Copies file="places.csv"/>
        <Hinge name="link" with="fore" at="0.3, 0.05"/>
        <Mooring name="rope" at="0.6, 0.1" to="0.8, 0.6" length="0.55" stiffness="300"/></Body>
      <Domain min="-1, -1" max="5, 2"/><Probes every="0.05"/><Time end="0.3"/></Case>""").bodies
    for column in ("chain_{}.tension", "rope_{}.tension", "pin_{}.force.y", "link_{}.angle", "aft_{}.angle"):
        first, second = table[column.format(1)], table[column.format(2)]
        assert np.ptp(first) > 0.05
        assert second == pytest.approx(first, abs=0.01 * np.ptp(first)), column


def test_a_copy_turns_its_anchors_about_the_vertical_and_may_not_tilt_them(sphlume):
    case = """<Case dims="3" spacing="0.05" gravity="0, 0, 0">
      <Body name="buoy" mass="1" lock="z, roll, pitch"><Box min="-0.1, -0.1, -0.1" max="0.1, 0.1, 0.1"/>
        <Copies file="places.csv"/><Mooring name="line" to="1, 0, 0" length="0.9" stiffness="10"/></Body>
      <Time end="0.1"/></Case>"""
    sphlume.write("places.csv", "x,yaw (deg)\n5,90\n")
    table = sphlume.run(case).bodies
    assert table["line_1.tension"][0] == pytest.approx(1, rel=1e-4)
    assert [table["buoy_1.x"][-1], table["buoy_1.y"][-1]] == pytest.approx([5, 0.005], abs=1e-4)
    sphlume.write("places.csv", "x,roll (deg)\n5,10\n")
    assert "case.xml:3: a copy takes its anchors along" in sphlume.check(case, status=2)


@pytest.mark.parametrize(
    ("children", "extra", "words"),
    [
        ('<Hinge with="block"/>', "", "names the body that holds"),
        (
            "",
            '<Body name="b" mass="1"><Box min="0, 0" max="0.2, 0.1"/><Hinge with="block"/></Body>',
            "'block' has 2 copies. Name one of them, such as 'block_1'",
        ),
    ],
)
def test_a_joint_with_copies_must_mean_one_other_body(sphlume, children, extra, words):
    sphlume.write("places.csv", CLEAN)
    assert words in sphlume.check(copies(children=children, extra=extra), status=2)


@pytest.mark.parametrize(
    "table",
    [
        "Blocks of the first trial\n\nX;Y;Angle\n1;0;0\n\n2;0,5;1,5\n",
        "\ufeffname\tx_mm\ty (cm)\tangle [rad]\r\na\t1000\t0\t0\r\nb\t2000\t50\t1.5\r\n",
    ],
)
def test_a_table_as_a_spreadsheet_saves_it_gives_the_same_copies(sphlume, table):
    sphlume.write("places.csv", CLEAN)
    clean = sphlume.run(copies(), "--end=0").bodies
    sphlume.write("places.csv", table)
    assert sphlume.run(copies(), "--end=0").bodies == pytest.approx(clean)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("a,b\n1,2\n", "the column x or y"),
        ("x,y,yaw\n1,2,3\n", "places.csv:1: in 2D a copy has no 'yaw'"),
        ("x (ft),y\n1,2\n", "cannot be in 'ft'"),
        ("x,y\n", "no rows"),
        ("x,X\n1,2\n", "two columns give 'x'"),
        ("x,y\n1,2\n1,oops\n", "places.csv:3"),
        ("x,density\n1,500\n2,-1\n", "places.csv:3"),
        ("x,y\n1,2\n1.05,2\n", "'block_1' overlaps 'block_2'"),
    ],
)
def test_a_wrong_table_is_refused(sphlume, table, words):
    sphlume.write("places.csv", table)
    assert words in sphlume.check(copies(), status=2)


def test_a_column_of_masses_takes_the_place_of_the_density_and_a_misspelt_one_is_told(sphlume):
    sphlume.write("places.csv", "x,mass,angel\n1,3,0\n")
    printed = sphlume.check(copies())
    assert "block_1: 0.02 m^2, 3 kg/m" in printed and "Did you mean 'angle'?" in printed
