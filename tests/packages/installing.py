"""What the tests of packages share."""

import subprocess
from pathlib import Path

from osgeo import gdal, osr

from results import ROOT


def call(
    *command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None, status: int = 0
) -> str:
    """What the command printed. It must end with this status."""
    done = subprocess.run(
        command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def clone(folder: Path) -> Path:
    call("git", "clone", "--quiet", ROOT, folder / "sphlume")
    return folder / "sphlume"


def write_terrain_case(folder: Path) -> None:
    """As ground.xml, with a raster of 30 m by 20 m."""
    raster = gdal.GetDriverByName("GTiff").Create(str(folder / "ground.tif"), 30, 20, 1, gdal.GDT_Float32)
    raster.SetGeoTransform((0, 1, 0, 20, 0, -1))
    raster.SetProjection(osr.GetUserInputAsWKT("EPSG:32632"))
    raster.GetRasterBand(1).Fill(3)
    raster.FlushCache()
    (folder / "ground.xml").write_text("""<Case dims="3" spacing="0.5"><Time steps="0"/>
      <Wall name="ground"><Terrain file="ground.tif"/></Wall></Case>""")
