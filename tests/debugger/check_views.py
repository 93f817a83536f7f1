"""Checks both debugger views against the values of samples.cpp: gdb -batch -x check_views.py PROGRAM

Visual Studio's views are interpreted here, with gdb evaluating their expressions, so a member that has gone is an error.
"""

import pathlib
import re
import sys
import traceback
from xml.etree import ElementTree

import gdb

VIEWS = pathlib.Path(__file__).resolve().parents[2] / "debugger"

# For each variable: what gdb prints, and Visual Studio's summary and list of nodes.
EXPECTED = {
    "cell": ("(3, -4)", "(3, -4)", ""),
    "point": ("(0.5, 2)", "(0.5, 2)", ""),
    "status": ("unreachable", "unreachable", ""),
    "error": ("blocked", "blocked", ""),
    "corner": (
        "found, cost 4, size 5 = {(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)}",
        "found, cost 4, size 5",
        "[0] (0, 0) [2] (2, 0) [4] (2, 2)",
    ),
    "still": ("found, cost 0, size 1 = {(0, 0)}", "found, cost 0, size 1", "[0] (0, 0)"),
    "cut_off": ("unreachable", "unreachable", ""),
    "refused": ("invalid_goal: blocked", "invalid_goal: blocked", ""),
    "hexes": ("found, cost 2, size 3 = {(1, -1), (0, 0), (-1, 1)}", "found, cost 2, size 3", "[0] (1, -1) [2] (-1, 1)"),
    "teleport": (
        "found, cost 3, size 4 = {(0, 0, 0), (9, 9, 9), (9, 9, 8), (9, 9, 7)}",
        "found, cost 3, size 4",
        "[0] (0, 0, 0) [1] (9, 9, 9) [3] (9, 9, 7)",
    ),
    "numbered": ("found, cost 1.5, size 2 = {7, 3}", "found, cost 1.5, vector", ""),
    "timed": ("idle", "idle", ""),
}


class Natvis:
    """Interprets as much of the format as lodestar.natvis uses."""

    def __init__(self, file):
        self.entries = list(ElementTree.parse(file).getroot())
        for element in (each for entry in self.entries for each in entry.iter()):
            element.tag = element.tag.rpartition("}")[2]
        self.unused = {name for entry in self.entries for name in self.names(entry)}

    @staticmethod
    def names(entry):
        return [each.get("Name") for each in [entry, *entry.findall("AlternativeType")]]

    def entry_for(self, value):
        type_name = value.type.strip_typedefs().unqualified().name or ""
        for entry in self.entries:
            for name in self.names(entry):
                if re.fullmatch(name.replace("*", ".+"), type_name):
                    self.unused.discard(name)
                    return entry
        return None

    @staticmethod
    def evaluate(expression, owner, variables=()):
        def qualify(match):
            word = match.group()
            if word in ("int", "unsigned", "lodestar"):
                return word
            return f"$natvis_{word}" if word in variables else f"$natvis_owner->{word}"

        gdb.set_convenience_variable("natvis_owner", owner.address)
        expression = re.sub(r"(?<![\w.:])[a-z]\w*", qualify, expression)
        # Visual Studio indexes a vector through its own view of it. The first member of a vector points to its items.
        vector = re.fullmatch(r"(\S+_)\[(.+)\]", expression)
        if vector:
            items = gdb.parse_and_eval(vector[1])
            first = items.address.cast(items.type.strip_typedefs().template_argument(0).pointer().pointer())
            return first.dereference()[gdb.parse_and_eval(vector[2])]
        return gdb.parse_and_eval(expression)

    def fill(self, text, owner, variables=()):
        return re.sub(r"{(.+?)(,en)?}", lambda field: self.summary(self.evaluate(field[1], owner, variables)), text)

    def summary(self, value):
        entry = self.entry_for(value)
        if entry is None:
            is_vector = "vector<" in str(value.type.strip_typedefs())
            return "vector" if is_vector else value.format_string(raw=True).rpartition("::")[2]
        choices = entry.findall("DisplayString")
        holds = [self.evaluate(choice.get("Condition", "1"), value) for choice in choices]
        for field in re.findall(r"{(.+?)(?:,en)?}", " ".join(choice.text for choice in choices)):
            self.evaluate(field, value)  # to find a wrong name in a choice that no sample shows
        return self.fill(next(choice.text for choice, applies in zip(choices, holds) if applies), value)

    def nodes(self, value):
        """Evaluates every child, and returns those that a loop lists."""
        entry, listed = self.entry_for(value), []
        for child in [] if entry is None else entry.findall("Expand/*"):
            if child.tag != "CustomListItems":
                listed += self.nodes(self.evaluate(child.text, value))
                continue
            variables = [each.get("Name") for each in child.findall("Variable")]
            for each in child.findall("Variable"):
                self.evaluate(f"{each.get('Name')} = {each.get('InitialValue')}", value, variables)
            loop = child.find("Loop")
            while self.evaluate(loop.get("Condition"), value, variables):
                for step in loop:
                    result = self.evaluate(step.text, value, variables)
                    if step.tag == "Item":
                        listed += [self.fill(step.get("Name"), value, variables), self.summary(result)]
        return listed


def check():
    gdb.execute(f"source {VIEWS / 'lodestar_gdb.py'}")
    for command in ("break stop_here", "run", "up"):
        gdb.execute(command, to_string=True)
    natvis = Natvis(VIEWS / "lodestar.natvis")
    for name, expected in EXPECTED.items():
        value = gdb.selected_frame().read_var(name)
        shown = (str(value), natvis.summary(value), " ".join(natvis.nodes(value)))
        assert shown == expected, f"{name} is shown as {shown}, and not as {expected}"
    assert not natvis.unused, f"no sample has the types {natvis.unused}"

    line = str(gdb.selected_frame().read_var("line"))
    assert line == "found, cost 1.5, size 2 = {(0.5, 1), (2, 1)}", line


try:
    check()
except Exception:  # Some versions of gdb exit with 0 after a script fails.
    traceback.print_exc()
    sys.exit(1)
