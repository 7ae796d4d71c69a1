"""Serving the dashboard from the command line."""

import gc
import os
import socket
import sys
import webbrowser
from collections.abc import Sequence
from dataclasses import dataclass

import panel as pn
import segno
from panel.io.server import get_server
from threadpoolctl import threadpool_limits
from tornado.process import task_id

from explainaway.dashboard.addresses import EVERYWHERE, hosts_for
from explainaway.dashboard.processes import Processes
from explainaway.dashboard.workbench import Workbench, app
from explainaway.errors import ExplainAwayError
from explainaway.scenario import Scenario

MOST_PROCESSES = 64

_USUAL_PROCESSES = 4
_CAN_FORK = hasattr(os, "fork")

# The theme is set before the first paint, so a dark page never starts white. See lib/theme.js.
_TEMPLATE = """
{% block preamble %}
{{ super() }}
<meta name="color-scheme" content="light dark">
<script>
  try {
    document.documentElement.style.colorScheme = localStorage.getItem("explainaway theme");
  } catch {}
</script>
{% endblock %}
"""


@dataclass(frozen=True)
class Options:
    """Without an `address` or a number of `processes`, `classroom` decides."""

    port: int = 5006
    classroom: bool = False
    address: str | None = None
    processes: int | None = None
    origins: Sequence[str] = ()
    prefix: str = ""
    show: bool = False


def serve(scenario: Scenario, options: Options) -> None:
    """Serve until interrupted. Only pages from this server, or its `origins`, may connect."""
    address = options.address or (EVERYWHERE[0] if options.classroom else "127.0.0.1")
    hosts, count = hosts_for(address, options.classroom), _process_count(options)
    port, prefix = _free_port(address, options.port), options.prefix.strip("/")
    processes = Processes(count) if count > 1 else None
    _warm_up(scenario)
    if options.classroom:
        threadpool_limits(1)  # or one visitor's matrices would take every core
    try:
        server = get_server(  # with several processes, only the forked ones return
            {"/": lambda: _page(scenario, options.classroom)},
            port=port,
            address=address,
            websocket_origin=[*(f"{host}:{port}" for host in hosts), *options.origins],
            prefix=prefix,
            num_procs=count,
            title="explainaway",
            location=False,
            check_unused_sessions_milliseconds=2000,
            unused_session_lifetime_milliseconds=6000,
            websocket_ping_interval=60,  # to notice a laptop that was shut
        )
    except (OSError, ValueError) as error:
        raise ExplainAwayError(f"Cannot serve on {address}:{port}: {error}") from None
    server.start()
    if not task_id():
        links = [f"http://{host}:{port}/{prefix}{'/' * bool(prefix)}" for host in hosts]
        _announce(links, options.classroom)
        if options.show:
            server.io_loop.add_callback(webbrowser.open, links[0])
    if processes:
        processes.join(server)
    server.io_loop.start()


def _process_count(options: Options) -> int:
    if options.processes is None:
        return min(os.cpu_count() or 1, _USUAL_PROCESSES) if options.classroom and _CAN_FORK else 1
    if not 1 <= options.processes <= MOST_PROCESSES:
        raise ExplainAwayError(f"The number of processes is from 1 to {MOST_PROCESSES}.")
    if options.processes > 1 and not _CAN_FORK:
        raise ExplainAwayError("This system can serve with one process only.")
    return options.processes


def _free_port(address: str, port: int) -> int:
    """The allowed origins must name the port, so it has to be known beforehand."""
    if not 0 <= port < 2**16:
        raise ExplainAwayError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        family, *_ = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server((address, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise ExplainAwayError(
            f"Cannot listen on {address}:{port}: {reason}. Choose another --port or --address."
        ) from None


def _warm_up(scenario: Scenario) -> None:
    """Do now what the first visitor would wait for, and spare the collector all that is loaded."""
    import scipy.optimize  # noqa: F401

    _ = Workbench(scenario).session.reading.marginals
    gc.collect()
    gc.freeze()
    sys.setswitchinterval(0.001)  # so that a slow job's thread soon lets a slider's through


def _page(scenario: Scenario, classroom: bool) -> pn.viewable.Viewable:
    if document := pn.state.curdoc:
        document.template = _TEMPLATE  # type: ignore[assignment]
    return app(scenario, classroom=classroom)


def _announce(links: Sequence[str], classroom: bool) -> None:
    print(f"explainaway is at {links[0]} (Ctrl+C stops it)")
    if classroom:
        segno.make_qr(links[0]).terminal(compact=True)
        if links[0].startswith("http://localhost:"):
            print("That address works on this computer only.")
        else:
            others = "".join(f" Or try {link}." for link in links[1:-2])
            print(f"Anyone on this network can open it.{others}")
    sys.stdout.flush()
