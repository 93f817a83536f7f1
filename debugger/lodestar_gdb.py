"""Views of Lodestar's positions, paths, statuses and errors for gdb. Load them with `source lodestar_gdb.py`.

They only read memory, so they also work on a core file.
"""

import gdb
import gdb.printing


def lodestar_printers():
    """Builds the printers inside a function, because gdb runs every sourced file in one shared namespace."""

    def name_of(enumerator):
        return enumerator.format_string(raw=True).rpartition("::")[2]

    def has_member(value, name):
        return any(field.name == name for field in value.type.strip_typedefs().fields())

    def items_of(vector):
        """Returns the address of a vector's first item and its size, for libstdc++ or libc++."""
        try:
            first, end = vector["_M_impl"]["_M_start"], vector["_M_impl"]["_M_finish"]
        except gdb.error:
            first, end = vector["__begin_"], vector["__end_"]
        return first, int(end - first)

    def listed_nodes(vector):
        """Returns the number of nodes in a vector, and a function that yields them."""
        first, size = items_of(vector)
        return size, lambda: (first[index] for index in range(size))

    def lattice_nodes(route):
        """Returns the number of cells in a route, and a function that yields those at and between its turns."""
        turns, count = items_of(route["turns_"])
        positions = route["positions_"]["items_"].cast(gdb.lookup_type("unsigned int").pointer())

        def cells():
            node_type = turns.dereference().type
            axes = [field.name for field in node_type.strip_typedefs().fields() if hasattr(field, "bitpos")]
            order = "big" if "big endian" in gdb.execute("show endian", to_string=True) else "little"
            for turn in range(count - 1):
                ends = [(int(turns[turn][axis]), int(turns[turn + 1][axis])) for axis in axes]
                for step in range(int(positions[turn + 1]) - int(positions[turn])):
                    place = (a + step * ((b > a) - (b < a)) for a, b in ends)
                    yield gdb.Value(b"".join(each.to_bytes(4, order, signed=True) for each in place), node_type)
            yield turns[count - 1]

        return (int(positions[count - 1]) + 1, cells) if count > 0 else (0, list)

    class Text:
        def __init__(self, text):
            self._text = text

        def to_string(self):
            return self._text

    class Path:
        def __init__(self, status, error, measure, nodes):
            self._status, self._error, self._measure = name_of(status), name_of(error["code_"]), measure
            self._size, self._nodes = nodes

        def to_string(self):
            if self._error != "none":
                return f"{self._status}: {self._error}"
            return f"{self._status}, {self._measure}, size {self._size}" if self._size else self._status

        def children(self):
            return ((f"[{index}]", node) for index, node in enumerate(self._nodes()))

        def display_hint(self):
            return "array"

    def position(*axes):
        return lambda value: Text("(" + ", ".join(str(value[axis]) for axis in axes) + ")")

    def path(value):
        route, result = value["route_"], value["result_"]
        nodes = lattice_nodes(route) if has_member(route, "turns_") else listed_nodes(route["nodes_"])
        return Path(result["status"], result["error"], f"cost {result['cost']}", nodes)

    def timed_path(value):
        start = f"from tick {value['when_']['first_tick']}"
        return Path(value["status_"], value["error_"], start, listed_nodes(value["places_"]))

    printers = gdb.printing.RegexpCollectionPrettyPrinter("lodestar")
    printers.add_printer("cell", "^lodestar::(cell|point)$", position("x", "y"))
    printers.add_printer("hex", "^lodestar::hex$", position("q", "r"))
    printers.add_printer("voxel", "^lodestar::voxel$", position("x", "y", "z"))
    printers.add_printer("status", "^lodestar::(status|errc)$", lambda value: Text(name_of(value)))
    printers.add_printer("error", "^lodestar::error$", lambda value: Text(name_of(value["code_"])))
    printers.add_printer("path", "^lodestar::((basic_path|piecewise_line|world_line)<.*>|polyline|vehicle_path)$", path)
    printers.add_printer("timed_path", "^lodestar::timed_path<.*>$", timed_path)
    return printers


gdb.printing.register_pretty_printer(gdb.current_objfile(), lodestar_printers(), replace=True)
