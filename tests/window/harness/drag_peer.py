"""The other end of a real X11 drag and drop: a small GTK window in the screen's top left corner.

`drag_peer.py source URI...` offers files, and `drag_peer.py target` accepts them.
Each step is reported as a line on standard output.
"""

import sys

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, GLib, Gtk


def report(*words: str) -> None:
    print(*words, flush=True)


def offer(window: Gtk.Window, uris: list[str]) -> None:
    def report_if_accepted(context: Gdk.DragContext) -> bool:
        if not context.get_selected_action():
            return GLib.SOURCE_CONTINUE
        report("accepted")
        return GLib.SOURCE_REMOVE

    def begin(_window: Gtk.Window, context: Gdk.DragContext) -> None:
        report("began")
        GLib.timeout_add(5, report_if_accepted, context)

    def send(_window: Gtk.Window, _context: Gdk.DragContext, data: Gtk.SelectionData, *_: int) -> None:
        data.set_uris(uris)
        report("sent")

    window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
    window.drag_source_add_uri_targets()
    window.connect("drag-begin", begin)
    window.connect("drag-data-get", send)
    window.connect("drag-end", lambda *_: report("ended"))


def accept(window: Gtk.Window) -> None:
    def receive(
        _window: Gtk.Window, _context: Gdk.DragContext, _x: int, _y: int, data: Gtk.SelectionData, *_: int
    ) -> None:
        report("received", *data.get_uris())

    window.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
    window.drag_dest_add_uri_targets()
    window.connect("drag-motion", lambda *_: report("hovered"))
    window.connect("drag-data-received", receive)


def main() -> None:
    role, *uris = sys.argv[1:]
    # A pop-up stays above other windows and takes no focus from them.
    window = Gtk.Window(type=Gtk.WindowType.POPUP)
    window.set_default_size(40, 40)
    window.move(0, 0)
    if role == "source":
        offer(window, uris)
    else:
        accept(window)
    window.connect("map-event", lambda *_: report("ready"))
    window.show()
    Gtk.main()


main()
