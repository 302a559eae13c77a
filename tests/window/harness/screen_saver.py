"""Takes the place of the desktop's screen saver on a test's private bus, and prints each call."""

from gi.repository import Gio, GLib

INTERFACE = """<node><interface name="org.freedesktop.ScreenSaver">
  <method name="Inhibit">
    <arg type="s" direction="in"/><arg type="s" direction="in"/><arg type="u" direction="out"/>
  </method>
  <method name="UnInhibit"><arg type="u" direction="in"/></method>
</interface></node>"""


def answer(_bus, _sender, _path, _interface, method, _arguments, call):
    print(method, flush=True)
    call.return_value(GLib.Variant("(u)", (1,)) if method == "Inhibit" else None)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
bus.register_object("/org/freedesktop/ScreenSaver", interface, answer)
Gio.bus_own_name_on_connection(
    bus, interface.name, Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True)
)
GLib.MainLoop().run()
