"""A real three-node SLURM on loopback, wholly inside one folder. It needs root, as slurmd does."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PROGRAMS = ("munged", "mungekey", "slurmctld", "slurmd", "sbatch", "srun")
CONFIGURATION = """\
ClusterName=curvecast
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/linux
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
MinJobAge=3600
KillWait=2
StateSaveLocation={folder}/state
SlurmctldPidFile={folder}/slurmctld.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdSpoolDir={folder}/spool-%n
SlurmdPidFile={folder}/slurmd-%n.pid
SlurmdLogFile={folder}/slurmd-%n.log
{nodes}
PartitionName=test Nodes=ALL Default=YES State=UP
"""


def install():
    """Debian's packages, if their programs are missing; a policy keeps apt from starting their services."""
    if all(map(shutil.which, PROGRAMS)):
        return
    policy = Path("/usr/sbin/policy-rc.d")
    with ExitStack() as stack:
        if not policy.exists():
            stack.callback(policy.unlink)
            policy.write_text("#!/bin/sh\nexit 101\n")
            policy.chmod(0o755)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        packages = ["slurmctld", "slurmd", "slurm-client", "munge"]
        subprocess.run(
            ["apt-get", "install", "-qq", "--no-upgrade", "--no-install-recommends", *packages],
            check=True,
            env=environment,
        )


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def cluster(folder):
    """Yields the environment in which SLURM's commands talk to this cluster, and to no other."""
    host, ports = socket.gethostname().split(".")[0], free_ports(4)
    nodes = [
        f"NodeName=n{n} NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[n]} CPUs=4 RealMemory=8000"
        for n in (1, 2, 3)
    ]
    (folder / "slurm.conf").write_text(
        CONFIGURATION.format(host=host, ports=ports, folder=folder, nodes="\n".join(nodes))
    )
    (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    # Snakemake's job-step plugin drops SLURM_CONF, so the real srun gets it back from a wrapper.
    wrapper = folder / "bin" / "srun"
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\nSLURM_CONF={folder}/slurm.conf exec {shutil.which("srun")} "$@"\n')
    wrapper.chmod(0o755)
    environment = os.environ | {"SLURM_CONF": f"{folder}/slurm.conf", "PATH": f"{wrapper.parent}:{os.environ['PATH']}"}

    def ask(*command):
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    with ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            stack.callback(process.wait, 30)
            stack.callback(process.terminate)

        subprocess.run(["mungekey", "--create", f"--keyfile={folder}/munge.key"], check=True)
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "log", "seed")]
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        wait_for((folder / "munge.socket").exists, "munged")
        start("slurmctld", "-D")
        for node in (1, 2, 3):
            start("slurmd", "-D", "-N", f"n{node}")
        wait_for(lambda: ask("sinfo", "--noheader", "--format=%D %t").strip() == "3 idle", "three idle nodes")
        stack.callback(wait_for, lambda: not ask("squeue", "--noheader"), "the queue to empty")
        stack.callback(ask, "scancel", "--partition=test")
        yield environment
