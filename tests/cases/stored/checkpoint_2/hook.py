def main(sim):
    sim.state["calls"] = sim["calls"] = sim.state.get("calls", 0) + 1
