"""Ranks on two hosts, which are network namespaces joined by a cable of their own."""

import os
import shlex
import subprocess

import pytest

from harness import assert_same_bits, tank_case
from results import mpirun

# From the range that is set aside for tests of networks. Nothing outside the two namespaces can be reached.
ADDRESSES = ("198.18.0.1", "198.18.0.2")


def ip(*words):
    return subprocess.run(["ip", *words], check=True, capture_output=True, text=True).stdout


@pytest.fixture
def hosts():
    names = [f"sphlume-{os.getpid()}-{k}" for k in range(2)]
    try:
        for name in names:
            ip("netns", "add", name)
        ip("link", "add", "cable", "netns", names[0], "type", "veth", "peer", "cable", "netns", names[1])
        for name, address in zip(names, ADDRESSES, strict=True):
            ip("-n", name, "address", "add", f"{address}/24", "dev", "cable")
            ip("-n", name, "link", "set", "cable", "up")
            ip("-n", name, "link", "set", "lo", "up")
        ip("netns", "exec", names[1], "unshare", "--uts", "hostname", "second")
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        pytest.skip(f"namespaces cannot be made here: {getattr(error, 'stderr', error)}")
    else:
        yield names
    finally:
        for name in names:
            subprocess.run(f"ip netns delete {name}", shell=True, capture_output=True)


def test_two_hosts_give_the_answer_of_one(sphlume, hosts):
    case = tank_case('<Output every="0.1"/>', time='<Time end="0.3"/>')
    sphlume.launcher = mpirun(2)
    on_one = sphlume.run(case)

    # It stands in for ssh, whose first argument is the host.
    login = f'shift; exec ip netns exec {hosts[1]} unshare --uts sh -c "hostname second; $*"'
    agent = sphlume.write("login", f"#!/bin/sh\n{login}\n")
    agent.chmod(0o755)
    options = f"--host {','.join(ADDRESSES)} --mca plm_rsh_agent {agent} --mca pml ob1 --mca btl tcp,self"
    sphlume.launcher = ["ip", "netns", "exec", hosts[0], *mpirun(2), *shlex.split(options)]
    on_two = sphlume.run(case)

    assert on_two.summary["ranks"] == 2
    received = int(ip("netns", "exec", hosts[1], "cat", "/sys/class/net/cable/statistics/rx_bytes"))
    assert received > 100 * on_two.summary["steps"]
    assert_same_bits(on_one.frame("water"), on_two.frame("water"))
