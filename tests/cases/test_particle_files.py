"""`Particles` from CSV files, as people save them."""

import h5py
import numpy as np
import pytest

from harness import cloud_case

CLEAN = "x,y,w\n0.5,1.25,3\n-2,0.125,4.5\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffW;Y;X\r\n3;1,25;0,5\r\n;;\r\n4,5;0,125;-2\r\n",
        'My cloud\n\n"x (m)"\t"y [m]"\tw\tnote\n0.5\t1.25\t3\ta, b\n\n-2\t1.25e-1\t+4.5\t',
        'x,y,w,note\n0.5,1.25,3,"a ""b""\n7,7,7,c"\n-2,0.125,4.5,a 5" pipe\n',
        "\ufeffx,y,w\n0.5,1.25,3\n\ufeffx,y,w\n-2,0.125,4.5\n",
        "# x y w\n  0.5   1.25 3\n# a remark\n -2 0.125   4.5",
        "Points:0,Points:1,Points:2,w\r0.5,1.25,0,3\r-2,0.125,0,4.5\r",
    ],
)
def test_every_form_of_a_table_gives_the_same_particles(sphlume, text):
    sphlume.write("cloud.csv", text)
    found = sphlume.run(cloud_case("", dims=2)).frame("cloud", 0)
    assert found["r"] == pytest.approx(np.array([[0.5, 1.25, 0], [-2, 0.125, 0]]), abs=1e-8)
    assert found["w"].tolist() == [3, 4.5]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("0.5,1.25,3\n", 1, "header with the columns x and y"),
        ("x,y\n", 1, "no row"),
        (CLEAN + "1,two,3\n", 4, "'y' needs a plain, finite number, but this row has 'two'"),
        (CLEAN + "1,2\n", 4, "nothing there"),
        (CLEAN + "1,5,2,5,3\n", 4, "decimal points"),
        ("x\ty\n1,500\t2\n", 2, "decimals or thousands"),
        ("x (mm),y (mm)\n1,2\n", 1, "is in 'mm'"),
        ('x,y,note\n1,2,"a\n3,4,b\n', 2, "never closed"),
        ("x,y,X\n1,2,3\n", 1, "mean the same"),
    ],
)
def test_a_doubtful_table_is_refused_at_its_line(sphlume, text, line, words):
    sphlume.write("cloud.csv", text)
    printed = sphlume.check(cloud_case("", dims=2), status=2)
    assert f"cloud.csv:{line}:" in printed
    assert words in printed


def test_a_value_too_large_for_its_field_is_refused(sphlume):
    sphlume.write("cloud.csv", CLEAN + "1,2,1e39\n")
    assert "'w' the value 1e+39" in sphlume.check(cloud_case("", dims=2), status=2)


@pytest.mark.parametrize(
    ("name", "rows", "compression", "words"),
    [
        ("PointData/w", 4, None, "'w' has 4 rows"),
        ("PointData/w", 3, "lzf", "filter"),
        ("Steps", 1, None, "many times"),
    ],
)
def test_a_faulty_hdf_frame_is_refused_with_its_cause(sphlume, name, rows, compression, words):
    with h5py.File(sphlume.folder / "cloud.hdf", "w") as file:
        file["VTKHDF/Points"] = np.eye(3)
        file.create_dataset(f"VTKHDF/{name}", data=np.ones(rows), compression=compression)
    assert words in sphlume.check(cloud_case("").replace("cloud.csv", "cloud.hdf"), status=2)


def test_a_file_is_a_shape_of_a_fluid_and_gives_its_fields(sphlume):
    cells = [(0.05 + 0.1 * i, 0.05 + 0.1 * j) for j in range(4) for i in range(5)]
    sphlume.write("drop.csv", "x,y,u.x\n" + "".join(f"{x},{y},{2 * y}\n" for x, y in cells))
    found = sphlume.run("""<Case dims="2" spacing="0.1">
      <Fluid name="water" density="1000"><Particles file="drop.csv"/></Fluid>
      <Wall name="floor"><Box min="0, -0.3" max="0.5, 0.1"/></Wall><Time steps="0"/></Case>""")
    water = found.frame("water")
    assert water["r"][:, :2] == pytest.approx(np.array(cells[5:]), abs=1e-8)
    assert water["u"][:, 0] == pytest.approx(2 * water["r"][:, 1])
    assert water["p"] == pytest.approx(9810 * (0.4 - water["r"][:, 1]), rel=1e-3)
    assert found.totals["mass"][0] == pytest.approx(150)
