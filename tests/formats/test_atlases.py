import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.dialects import read_atlas, read_sites, site_distances
from urform.formats.atlases import read_atlas_or_distances

CLEAN = "\thouse\tmilk\tice\nAa\thus\tmɛlk / mɛlək\tis\nBe\thys\tmɔlk\t\nCe\thuːs\tmɛlk\tɛis\n"
ROWS = [("Aa", "hus", "mɛlk / mɛlək", "is"), ("Be", "hys", "mɔlk", ""), ("Ce", "huːs", "mɛlk", "ɛis")]
FUZZ = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def saved(tmp_path):
    def save(content, name="atlas.tsv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "# comment\nMy atlas\n\n" + CLEAN.replace("\t", ";").replace("\n", "\r\n") + "Source: my notes\n",
        CLEAN.replace(" / ", ", ").replace("k\t\n", "k (rare)\t?\n"),
        "\tAa\tBe\tCe\nhouse\thus\thys\thuːs\nmilk\tmɛlək / mɛlk\tmɔlk\tmɛlk\nice\tis\t-\tɛis\n",
        "Place\tItem\tForm\nAa\thouse\thus\nAa\tmilk\tmɛlk\nAa\tmilk\tmɛlək\nAa\tice\tis\nBe\thouse\thys\n"
        "Be\tmilk\tmɔlk\nCe\thouse\thuːs\nCe\tmilk\tmɛlk\nCe\tice\tɛis\n",
        "house\tmilk\tSite\tice\tRemarks\nhus\tmɛlk / mɛlək\tAa\tis\tchecked\nhys\tmɔlk\tBe\nhuːs\tmɛlk\tCe\tɛis\n",
        CLEAN.replace("\thouse\tmilk\tice", "Village\tword\tanswer\tplace"),
        CLEAN.translate(str.maketrans("ɛəɔː", "E@O:")),
    ],
    ids=["clean", "spreadsheet", "typed", "transposed", "long", "reordered", "items like headings", "xsampa"],
)
def test_every_layout_gives_the_same_atlas(saved, text):
    atlas = read_atlas(saved(text))
    assert (atlas.kind, atlas.table().rows) == ("transcribed", ROWS)


def test_kinds_are_told_from_the_cells(saved):
    numeric = read_atlas(saved("\tx\ty\nA\t0,5\tNA\nB\t-2\t87%\n"))
    assert (numeric.kind, numeric.table().rows) == ("numeric", [("A", "0.5", ""), ("B", "-2.0", "87.0")])
    labels = read_atlas(saved("\tx\ty\nA\tpail\t+\nB\tPail\t-\nC\tpail / bucket\t?\n"))
    assert labels.table().rows == [("A", "pail", "+"), ("B", "pail", "-"), ("C", "bucket / pail", "")]


def test_a_square_table_holds_distances(saved):
    assert read_atlas_or_distances(saved("\tA\tB\nA\t0\t1.5\nB\t1.5\t0\n")).between("A", "B") == 1.5


def test_coordinates_in_the_atlas_are_not_items(saved):
    atlas = read_atlas(saved("ID\tSite\tLatitude\tLongitude\tlong\n1\tA\t52\t4\tlɑŋ\n2\tB\t53\t5\tlɔŋ\n"))
    assert atlas.table().rows == [("A", "lɑŋ"), ("B", "lɔŋ")]
    assert atlas.geography.points == {"A": (4, 52), "B": (5, 53)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Be", "Aa"), "Aa stands twice"),
        (CLEAN.replace("Be", ""), "row 3: This row has answers but no name"),
        (CLEAN[1:], "row 1, column D: This column has answers but no name"),
        ("\tx\ty\nA\t1\t1\nB\t2\t3\nC\t3\t2\n", "codes for variants, or amounts"),
        ("\tx\ty\tz\nA\t1.5\t7\t8\nB\t2\tl2\t9\n", "row 3, column y: “l2” is not a number"),
    ],
)
def test_bad_atlases_are_explained(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_atlas(saved(text))


KML = """<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder>
<Placemark><name>Aa</name><Point><coordinates>-4.5, 52.25,0</coordinates></Point></Placemark></Folder>
<Placemark><MultiGeometry><Polygon><outerBoundaryIs><LinearRing><coordinates>0,0 1,0
1,1 0,0</coordinates></LinearRing></outerBoundaryIs></Polygon></MultiGeometry></Placemark></Document></kml>"""
POINT = {"type": "Feature", "properties": {"Name": "Aa"}, "geometry": {"type": "Point", "coordinates": [-4.5, 52.25]}}
LAND = {"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [1, 0], [1, 1], [0, 0]]]]}}
GEOJSON = json.dumps({"type": "FeatureCollection", "features": [POINT, LAND]})


def test_sites_come_from_every_format(saved):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("doc.kml", KML)
    table = saved("name;lng;lat\nAa;4°30'W;52,25\nBe;;\n", "sites.csv")
    files = [saved(KML, "m.kml"), saved(packed.getvalue(), "m.kmz"), saved(GEOJSON, "m.geojson")]
    for found in [*map(read_sites, files), read_sites(table, outline=files[0])]:
        assert found.points == {"Aa": (-4.5, 52.25)}
        assert found.areas[0][0].tolist() == [[0, 0], [1, 0], [1, 1], [0, 0]]


def test_bad_sites_are_explained(saved):
    with pytest.raises(InputError, match=r"row 2.*swapped"):
        read_sites(saved("SITE\tLATITUDE\tLONGITUDE\nA\t120\t30\n"))
    with pytest.raises(InputError, match="not valid KML"):
        read_sites(saved('<!DOCTYPE kml [<!ENTITY a "b">]><kml>&a;</kml>', "m.kml"))


@FUZZ
@given(st.lists(st.lists(st.text("aə1.,/ (?{ˈ-A", max_size=4), min_size=3, max_size=3), max_size=4))
def test_any_table_gives_distances_or_an_input_error(saved, rows):
    try:
        atlas = read_atlas(saved("\tx\ty\n" + "\n".join(map("\t".join, rows))))
        assert not (site_distances(atlas).matrix < 0).any()
    except InputError as error:
        assert error.remedy


@FUZZ
@given(st.integers(0, 400), st.integers(0, 9), st.text('[]{}<>",: 9e-\t\n', max_size=4))
def test_any_damage_gives_sites_or_an_input_error(saved, at, length, damage):
    for name, text in (("m.kml", KML), ("m.geojson", GEOJSON), ("m.tsv", "SITE\tLAT\tLON\nA\t1\t2\nB\t3°\t4\n")):
        start = at % len(text)
        try:
            assert read_sites(saved(text[:start] + damage + text[start + length :], name)).points
        except InputError as error:
            assert error.remedy


def test_columns_about_the_sites_are_no_items(saved):
    about = "Code\tLocality\tCounty\tYear\tLat\tLong\tlong\tyear\tInformant\n"
    path = saved(about + "N1\tAa\tTroms\t1970\t69.5\t18\tlɑŋ\toːr\tKari\nN2\tBe\tOslo\t1971\t60\t10\tlɔŋ\tɔr\tOla\n")
    atlas = read_atlas(path)
    assert atlas.table().rows == [("Aa", "lɑŋ", "oːr"), ("Be", "lɔŋ", "ɔr")]
    assert atlas.geography.points == {"Aa": (18, 69.5), "Be": (10, 60)}
    assert read_atlas(path, known_sites=["N1", "N2"]).sites == ("N1", "N2")


def test_sheets_that_continue_an_atlas_are_joined(workbook):
    first = "Site|house|milk\nAa|hus|mɛlk / mɛlək\nBe|hys|mɔlk\nCe|huːs|mɛlk"
    people = "Site|Informant\nAa|Kari\nBe|Ola"
    assert read_atlas(workbook(One=first, Two="Site|ice\nce|ɛis\nAa|is", People=people)).table().rows == ROWS
    north, south = "Site|house|milk|ice\nAa|hus|mɛlk / mɛlək|is\nBe|hys|mɔlk", "Site|ice|milk|house\nCe|ɛis|mɛlk|huːs"
    assert read_atlas(workbook(North=north, South=south)).table().rows == ROWS
    with pytest.raises(InputError, match="both hold answers"):
        read_atlas(workbook(Then=first, Now=first))


def test_names_in_another_case_are_one_site_but_may_be_two_items(saved):
    text = "Site,Item,Form\nAa,sie,zi\nAa,Sie,ziː\nAA,ice,ɛis\nBe,sie,zə\nBe,Sie,zeː\nBe,Ice,is\n"
    assert read_atlas(saved(text)).table().rows == [("Aa", "zi", "ziː", "ɛis"), ("Be", "zə", "zeː", "is")]


def test_categorical_variants_as_typed(saved):
    atlas = read_atlas(saved("Site\tx\nA\tpail;bucket\nB\tBucket, pail\nC\tpail\nD\tbucket\nE\tpail, wooden\n"))
    assert atlas.items[0].answers()[:2] == [["bucket", "pail"]] * 2
    assert atlas.items[0].answers()[4] == ["pail, wooden"]


def test_sites_after_their_regions(saved):
    atlas = read_atlas(saved("County,Village,house\nTroms,Aa,hʉs\nTroms,Be,hys\n"))
    assert atlas.table().rows == [("Aa", "hʉs"), ("Be", "hys")]


def test_transcriptions_in_plain_letters_and_a_spreadsheets_totals(saved):
    assert read_atlas(saved("SITE|house|milk\nA|hus|melk\nB|huus|melek\nC|huis|malk")).kind == "transcribed"
    atlas = read_atlas(saved("SITE|f1|f2|Total\nA|1.5|20|21.5\nB|2.5|10|12.5\nC|7|1|8\nTotal|11|31|42"))
    assert (atlas.sites, [item.name for item in atlas.items]) == (("A", "B", "C"), ["f1", "f2"])
