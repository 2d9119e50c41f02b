"""The maclab command."""

from __future__ import annotations

import argparse
import os
import re
import signal
import sys
from http.client import HTTPException

from ..errors import MaclabError
from ..prefix.layout import NAME
from ..records.cluster import with_port
from .api import Api
from .fetch import fetch
from .history import follow, print_log, stop
from .ray_start import FOR_CLIENTS, PROGRAMS
from .submit import submit
from .tables import job_table, node_table

INTERRUPTED, TROUBLE = 130, 125


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.work(Api(), options) or 0)
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)  # as after `| head`
    except (MaclabError, OSError, HTTPException) as error:
        print(f"maclab: {error}", file=sys.stderr)
        return TROUBLE
    except KeyboardInterrupt:
        if options.command in ("run", "logs"):
            print("\nmaclab: A job that has been submitted goes on. See maclab ps, and maclab stop.", file=sys.stderr)
        return INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("maclab", description="Run jobs on the lab's GPUs.")
    parser.add_argument("--over-ssh", action="store_true", help=argparse.SUPPRESS)  # folders come and go as tar files
    commands = parser.add_subparsers(dest="command", required=True)

    run = commands.add_parser(
        "run", help="send this folder, wait for GPUs, and run a script on each", allow_abbrev=False
    )
    run.add_argument("-n", "--gpus", type=lambda text: _number(text, 1), default=1, help="how many (default: 1)")
    run.add_argument("--name", type=_name, help="the job's (default: the script's)")
    run.add_argument("--env", type=_name, default=None, help="one of the lab's named environments")
    run.add_argument("--retries", type=lambda text: _number(text, 0), default=0, help="restarts after a Mac is lost")
    run.add_argument(
        "-e",
        dest="variables",
        type=_variable,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a variable for the script",
    )
    run.add_argument("-d", "--detach", action="store_true", help="return once the job is in the queue")
    run.add_argument("script")
    run.add_argument("arguments", nargs=argparse.REMAINDER)
    run.set_defaults(work=_run)

    ps = commands.add_parser("ps", help="list the jobs that wait or run, and the last that have ended")
    ps.add_argument("-a", "--all", action="store_true", help="all that have ended")
    ps.set_defaults(work=lambda api, options: print(job_table(api, shows_all=options.all)))

    logs = commands.add_parser("logs", help="print a job's output")
    logs.add_argument("-f", "--follow", action="store_true", help="until it ends, and exit with its status")
    logs.set_defaults(work=lambda api, options: (follow if options.follow else print_log)(api, options.job))

    stopping = commands.add_parser("stop", help="end a job")
    stopping.add_argument("--force", action="store_true", help="even if it is somebody else's")
    stopping.set_defaults(work=lambda api, options: stop(api, options.job, is_forced=options.force))

    fetching = commands.add_parser("fetch", help="copy a job's log and results to a new folder")
    fetching.add_argument("--to", type=_name, metavar="NAME", help="that folder's name (default: the job's id)")
    fetching.set_defaults(work=lambda api, options: fetch(api, options.job, options.to, as_tar=options.over_ssh))
    for command in (logs, stopping, fetching):
        command.add_argument("job", help="its name or id")

    commands.add_parser("nodes", help="list the Macs").set_defaults(work=lambda api, _: print(node_table(api)))
    ray = commands.add_parser("ray", help="run Ray's own command on this queue, as in: maclab ray job list")
    ray.add_argument("arguments", nargs=argparse.REMAINDER)
    ray.set_defaults(work=_ray)
    return parser


def _run(api: Api, options: argparse.Namespace) -> int:
    identifier = submit(api, options)
    if not options.detach:
        return follow(api, identifier)
    print(identifier)
    return 0


def _ray(api: Api, options: argparse.Namespace) -> None:
    addresses = {"RAY_ADDRESS": with_port(api.config.head_address, api.config.port), "RAY_API_SERVER_ADDRESS": api.url}
    variables = {**os.environ, **FOR_CLIENTS, **addresses, "RAY_AUTH_TOKEN_PATH": str(api.token_file)}
    os.execve(PROGRAMS / "ray", ["ray", *options.arguments], {**variables, "no_proxy": "*"})


def _number(text: str, least: int) -> int:
    if not re.fullmatch(r"\d{1,6}", text) or int(text) < least:
        raise argparse.ArgumentTypeError(f"it takes a whole number from {least} on, not {text!r}")
    return int(text)


def _name(text: str) -> str:
    if not re.fullmatch(NAME, text):
        raise argparse.ArgumentTypeError(f"it takes up to 64 letters, digits and . _ -, not {text!r}")
    return text


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f"it takes NAME=VALUE, not {text!r}. To choose an environment, write --env")
    if name in ("TF_CONFIG", "TMPDIR"):
        raise argparse.ArgumentTypeError(f"the queue sets {name} itself")
    return name, value
