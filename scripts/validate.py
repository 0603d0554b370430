#!/usr/bin/python3
"""Runs the validation cases, scores them and draws their plots. Exits with 1 on a regression."""

import argparse
import sys
from pathlib import Path

from results import Runner, report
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "validation")
    parser.add_argument("--only", nargs="+", choices=STUDIES, default=STUDIES, help="just these studies")
    parser.add_argument("--plots", type=Path, help="the folder for the pictures; that of the runs")
    parser.add_argument("--reference", type=Path, help="a folder with measured curves and motions")
    parser.add_argument("--coarseness", type=float, default=1, help="multiplies every spacing")
    arguments = parser.parse_args()
    runner = Runner.from_arguments(arguments)
    plots = arguments.plots or runner.work
    for folder in (runner.work, plots):
        folder.mkdir(parents=True, exist_ok=True)
    passed = True
    for name in arguments.only:
        study = Study(runner, arguments.reference, arguments.coarseness)
        checks = STUDIES[name](study)
        study.figure.savefig(plots / f"{name}.png", dpi=80)
        print(f"\n{name}\n")
        passed &= report(checks, KNOWN_MISSES)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
