from cyclopts import App

from urform.cli.dialects import atlases, studies

command = App(
    name="dialects",
    help="Measure and map a dialect atlas.\n\n"
    "Example: `urform dialects run island_atlas.tsv --sites island_sites.kml -o island`",
)
command.command(atlases.run, sort_key=0)
command.command(atlases.distances, sort_key=1)
command.command(atlases.compare, sort_key=2)
command.command(studies.divergence, sort_key=3)
command.command(studies.explore, sort_key=4)
command.command(studies.sounds, sort_key=5)
