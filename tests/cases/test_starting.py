"""`sphlume new`, and the schema for editors."""

import re

from lxml import etree

from harness import EXAMPLES, tank_case
from results import ROOT


def test_new_lists_every_example_but_those_of_validation_and_speed(sphlume):
    rows = dict(re.findall(r"^\| \[(\w+)\]\((.+?)\)", (EXAMPLES / "README.md").read_text(), re.MULTILINE))
    assert [line.split()[0] for line in sphlume.command("new").split("\n\n")[0].splitlines()] == list(rows)
    assert all((EXAMPLES / file).is_file() for file in rows.values())
    folders = {path.parent.name for path in EXAMPLES.glob("*/*.xml")} - {"speed", "validation"}
    assert {file.partition("/")[0] for file in rows.values()} == folders


def test_new_copies_an_example_that_runs_and_replaces_nothing(sphlume, tmp_path):
    sphlume.command("new", "steering", "my pump")
    assert sorted(path.name for path in (tmp_path / "my pump").iterdir()) == [
        "sphlume.xsd",
        "steer.py",
        "steering.xml",
    ]
    assert sphlume.run(tmp_path / "my pump/steering.xml", "--steps", "2").summary["steps"] == 2
    mine = sphlume.write("my pump/steering.xml", "mine")
    assert "there already" in sphlume.command("new", "steering", "my pump", status=2)
    assert mine.read_text() == "mine"
    assert "Did you mean 'heat'?" in sphlume.command("new", "heats", status=2)
    sphlume.command("new", "jet")
    assert not (tmp_path / "jet/cylinder.xml").exists()


def test_the_schema_takes_all_that_is_shipped_and_no_misspelling(sphlume):
    text = etree.fromstring(sphlume.command("schema"))
    schema = etree.XMLSchema(text)
    for path in [*EXAMPLES.glob("*/*.xml"), *ROOT.glob("resources/presets/**/*.xml")]:
        schema.assertValid(etree.parse(path))
    for right, wrong in [("density", "densty"), ("<Tank", "<Tnak"), ('name="water"', "")]:
        assert not schema.validate(etree.fromstring(tank_case().replace(right, wrong)))
    assert {"pairs", "pair-histogram"} <= set(text.xpath("*[@name='Tool']/*[@name='type']//@value"))
    assert "quintic" in text.xpath("*[@name='Model']/*[@name='kernel']//@value")


def test_a_case_may_name_its_schema(sphlume):
    hint = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="sphlume.xsd"'
    assert "water 300" in sphlume.check(tank_case().replace("<Case", f"<Case {hint}"))
