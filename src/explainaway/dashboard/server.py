"""Serving the dashboard from the command line."""

import socket
from collections.abc import Sequence

import panel as pn
from panel.io.server import get_server

from explainaway.dashboard.workbench import app
from explainaway.errors import ExplainAwayError
from explainaway.scenario import Scenario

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


def serve(scenario: Scenario, address: str, port: int, origins: Sequence[str], show: bool) -> None:
    """Serve at / until interrupted. Only pages from this server, or `origins`, may connect."""
    if not 0 <= port < 2**16:
        raise ExplainAwayError(f"A port is a number from 0 to 65535, not {port}.")
    host = "localhost" if address in ("127.0.0.1", "0.0.0.0", "::", "::1") else address
    try:
        port = port or _free_port(address)
        allowed = [f"{name}:{port}" for name in dict.fromkeys(("localhost", "127.0.0.1", host))]
        server = get_server(
            {"/": lambda: _page(scenario)},
            port=port,
            address=address,
            websocket_origin=[*allowed, *origins],
            title="explainaway",
            show=show,
            location=False,
        )
    except OSError as error:
        raise ExplainAwayError(f"Cannot listen on {address}:{port}: {error.strerror}.") from None
    # Load the optimisers now, or the first visitor would wait for them.
    import scipy.optimize  # noqa: F401

    print(f"explainaway is at http://{host}:{port}/ (Ctrl+C stops it)", flush=True)
    server.start()
    server.io_loop.start()


def _page(scenario: Scenario) -> pn.viewable.Viewable:
    if document := pn.state.curdoc:
        document.template = _TEMPLATE  # type: ignore[assignment]
    return app(scenario)


def _free_port(address: str) -> int:
    """The allowed origins must name the port, so it has to be known beforehand."""
    with socket.create_server((address, 0)) as probe:
        return int(probe.getsockname()[1])
