#!/usr/bin/python3
"""Runs the validation cases, scores them and draws their plots. Exits with 1 on a regression."""

import argparse
import dataclasses
import io
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import redirect_stdout
from pathlib import Path

from results import Results, Runner, report
from validation import elastic, granular, heat, refinement, thick_fluids, wetting
from validation.benchmarks import cavity, moving_square
from validation.bodies import floating, free_box, heaving_sphere, tumbling, wave_packet, wedge
from validation.dam_breaks import dam_break_box, dam_break_front, pillar
from validation.exact import channels, standing_wave, taylor_green
from validation.fluids import air, bubble, cylinder, drop
from validation.friction import uniform_flow
from validation.hydraulics import jump, sluice, weir
from validation.known_misses import KNOWN_MISSES
from validation.loads import loads
from validation.moorings import forced_surge
from validation.overtopping import breakwater, dike
from validation.porous import plug, porous_dam
from validation.slamming import slam
from validation.sloshing import sloshing
from validation.still_water import still_water
from validation.study import Study
from validation.terrain import terrain
from validation.waves import bar, flume, focused, irregular_sea, oblique, run_up, sea_wall, series

STUDIES = {
    study.__name__: study
    for study in (
        still_water,
        terrain,
        channels,
        taylor_green,
        standing_wave,
        cavity,
        moving_square,
        uniform_flow,
        dam_break_box,
        pillar,
        sloshing,
        dam_break_front,
        floating,
        tumbling,
        heaving_sphere,
        free_box,
        wave_packet,
        forced_surge,
        wedge,
        slam,
        refinement.refined_box,
        refinement.refined_dam_break,
        refinement.refined_fields,
        refinement.refined_slam,
        refinement.refined_sphere,
        refinement.refined_still_water,
        refinement.refined_waves,
        refinement.shedding,
        refinement.started_cylinder,
        elastic.cantilevers,
        elastic.swinging_beam,
        elastic.loaded_plate,
        elastic.flag,
        elastic.rubber_gate,
        elastic.rubber_block,
        granular.column,
        granular.run_out,
        granular.heap,
        loads,
        flume,
        sea_wall,
        irregular_sea,
        focused,
        series,
        oblique,
        dike,
        breakwater,
        bar,
        run_up,
        weir,
        sluice,
        jump,
        plug,
        porous_dam,
        cylinder,
        bubble,
        drop,
        air,
        thick_fluids.viscometer,
        thick_fluids.bingham,
        thick_fluids.mound,
        wetting.sessile_drops,
        wetting.capillary_rise,
        wetting.oscillating_drop,
        heat.conduction,
        heat.heated_cavity,
        heat.hot_drop,
    )
}


def score(name: str, arguments: argparse.Namespace) -> tuple[str, bool]:
    """A study's table, and whether it has no regression. One whose run fails does not stop the others."""
    runner = dataclasses.replace(Runner.from_arguments(arguments), work=arguments.work / name)
    runner.work.mkdir(parents=True, exist_ok=True)
    study = Study(runner, arguments.reference, arguments.coarseness)
    start = time.monotonic()
    try:
        checks = STUDIES[name](study)
    except Exception:
        return f"\n{name}: FAIL\n\n{traceback.format_exc()}", False
    study.figure.savefig(arguments.plots / f"{name}.png", dpi=80)
    devices = {Results(path.parent).summary["device"] for path in runner.work.glob("*/summary.json")}
    with redirect_stdout(io.StringIO()) as table:
        print(f"\n{name}, in {time.monotonic() - start:.0f} s on {', '.join(sorted(devices))}\n")
        passed = report(checks, KNOWN_MISSES)
    return table.getvalue(), passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "validation")
    parser.add_argument("--only", nargs="+", choices=STUDIES, default=[*STUDIES], help="just these studies")
    parser.add_argument("--plots", type=Path, help="the folder for the pictures; that of the runs")
    parser.add_argument("--reference", type=Path, help="a folder with measured curves and motions")
    parser.add_argument("--coarseness", type=float, default=1, help="multiplies every spacing")
    parser.add_argument("--jobs", type=int, default=1, help="studies at a time; no faster on one GPU")
    arguments = parser.parse_args()
    arguments.plots = arguments.plots or arguments.work
    arguments.plots.mkdir(parents=True, exist_ok=True)
    passed = True
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for done in as_completed([pool.submit(score, name, arguments) for name in arguments.only]):
            table, is_sound = done.result()
            print(table, end="", flush=True)
            passed &= is_sound
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
