"""A real Slurm of one node, with its own key, ports and folders, that listens on loopback."""

import contextlib
import getpass
import ipaddress
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from support import TIME_LIMIT, wait_until

# Slurm listens where the host's name points, so where that is not loopback it gets another name.
_AS_LOCALHOST = ("unshare", "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "sh")

_CONFIGURATION = """
ClusterName=offlit
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MessageTimeout=100
BatchStartTimeout=100
ReturnToService=2
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4 Gres=gpu:2
PartitionName=gpu Nodes=node
PartitionName=closed Nodes=node State=DOWN
"""
# Slurm counts GPUs by their device files, and any will do.
_GPUS = "Name=gpu File=/dev/zero\nName=gpu File=/dev/full\n"


class Cluster:
    """It has no default partition. Jobs in `gpu` run, and those in `closed` wait for ever."""

    def __init__(self, folder, daemons):
        self._folder, self._daemons = folder, daemons
        self._prefix = () if _name_is_loopback() else _AS_LOCALHOST
        self.env = {"SLURM_CONF": str(folder / "slurm.conf")}
        self.srun = (*self._prefix, "srun")

    def start(self):
        folder = self._folder
        (folder / "slurm.conf").write_text(
            _CONFIGURATION.format(folder=folder, user=getpass.getuser(), ports=_free_ports(2))
        )
        (folder / "gres.conf").write_text(_GPUS)
        for name in ("state", "spool"):
            (folder / name).mkdir()
        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(os.urandom(128))
        files = (f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed"))
        self._daemon("munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        self._await((folder / "munge.socket").exists)
        self._daemon("slurmctld", "-D")
        self._daemon("slurmd", "-D", "-N", "node")
        self._await(lambda: self.ask("sinfo", "-h", "-p", "gpu", "-o", "%t") == "idle")

    def ask(self, *argv):
        done = subprocess.run(
            argv, env=os.environ | self.env, capture_output=True, text=True, timeout=TIME_LIMIT
        )
        return done.stdout.strip()

    def drain(self):
        def is_empty():
            # Each time, as the request of an srun that was ended may arrive late.
            self.ask("scancel", "--me")
            return not self.ask("squeue", "-h")

        self._await(is_empty)

    def _daemon(self, name, *arguments):
        program = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, f"tools/selftest installs {name}"
        with (self._folder / "daemons.log").open("a") as log:
            child = subprocess.Popen(
                [*self._prefix, program, *arguments],
                cwd=self._folder,
                env=os.environ | self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._daemons.append(child)

    def _await(self, condition):
        def holds():
            alive = all(daemon.poll() is None for daemon in self._daemons)
            assert alive, (self._folder / "daemons.log").read_text()
            return condition()

        wait_until(holds)


@contextlib.contextmanager
def running_cluster():
    daemons = []
    # A socket's path must be short, and munge wants every folder above it open to all.
    with tempfile.TemporaryDirectory(prefix="offlit-slurm-", dir="/tmp") as name:
        os.chmod(name, 0o755)
        cluster = Cluster(Path(name), daemons)
        try:
            cluster.start()
            yield cluster
            cluster.drain()
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    daemon.wait(30)
                daemon.kill()
                daemon.wait()


def _name_is_loopback():
    with contextlib.suppress(OSError):
        return ipaddress.ip_address(socket.gethostbyname(socket.gethostname())).is_loopback
    return False


def _free_ports(count):
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]
