"""In Sword x Staff, a patch takes a fifth of the Paladin's HP. How much Attack makes its duel fair again?

Run it with `python examples/balance.py`, or paste it into a notebook, where a result on a line of its own draws itself.
"""

from pathlib import Path

import liza

ATTACK = "unit.paladin.atk"

duel = liza.Scenario("sword-x-staff/duel", {"unit.paladin.hp": 3_100_000 * 0.8})
before = liza.sim(duel, fights=2000)["sides"][1]
print(f"With less HP, the Paladin wins {before['win_rate']:.1%} of duels.")

curve = liza.sweep(duel, {ATTACK: (400_000, 650_000, 25_000)}, side="paladin", fights=300)
print(curve.to_frame()[[ATTACK, "win_rate"]].to_string(index=False))
Path("balance.html").write_text(curve.to_html(), encoding="utf-8")
print("The chart is in balance.html.")

fair = liza.solve(duel, {ATTACK: (400_000, 650_000)}, target=0.5, side="paladin", error=0.01)
print(f"It takes {fair['value']:,.0f} Attack (95% interval {fair['low']:,.0f} to {fair['high']:,.0f}).")

after = liza.sim(duel, changes={ATTACK: fair["value"]}, seed=2)["sides"][1]
print(f"On other dice than those that found it, that wins {after['win_rate']:.0%}.")
