"""The output of the `simulate` command."""

import json

from game.analysis.simulation import Tally
from game.cli.tables import print_table
from game.match.setup import Match


def print_rates(match: Match, tally: Tally, as_json: bool) -> None:
    wins = {force.name: tally.wins[force.name] for force in match.scenario.forces}
    if as_json:
        margins = {side: round(tally.margin(count), 4) for side, count in wins.items()}
        counts = {"battles": tally.battles, "wins": wins, "draws": tally.draws}
        print(json.dumps({**counts, "mean_rounds": tally.mean_rounds, "margins": margins}))
        return
    rows = []
    shares, teams = tally.shares(match.scenario, 1000), [force.team for force in match.scenario.forces]
    for (name, count), team in zip([*wins.items(), ("(draws)", tally.draws)], [*teams, None], strict=True):
        rows.append((name, count, f"{shares[team] / 1000:.1%}", f"± {tally.margin(count):.1%}"))
    print(f"{match.scenario.name}: {tally.battles} battles, {tally.mean_rounds:.1f} rounds on average")
    print_table(("Side", "Wins", "Rate", "Margin (95%)"), rows)
    if len(set(teams)) < len(teams):
        print("Allies each count their team's wins.")
