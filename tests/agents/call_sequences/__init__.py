"""A Hypothesis state machine that makes every public call of a crowd, its agents and its grids.

| Module | Job |
|---|---|
| `calls` | Each call that a game can make, with the arguments to try. A new feature goes here. |
| `worlds`, `bodies` | The maps and levels of each mode, and the bodies and engines on them |
| `game` | Makes the calls and plays the frames |
| `referee` | Judges every frame: walls, shared cells, and agents that are held up |
| `ending` | Judges a whole sequence, by playing it again and by restoring it |
| `machine` | Lets Hypothesis choose the calls |
| `found.txt` | The sequences that have shown faults. A test plays each again. |

CONTRIBUTING.md says how to run many sequences.
"""
