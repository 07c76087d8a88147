"""`shengji replay`: a record, played through the engine."""

import sys
from pathlib import Path

from games.rules.record import MAX_RECORD_BYTES, BadRecord, read_record
from games.rules.state import Round


def replay_file(name: str) -> int:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            print(describe(read_record(file.read(MAX_RECORD_BYTES + 1))))
    except (OSError, BadRecord) as error:
        print(f"{name}: {getattr(error, 'strerror', None) or error}", file=sys.stderr)
        return 1
    return 0


def describe(state: Round) -> str:
    if (score := state.score) is None:
        return f"Abandoned after {len(state.tricks)} tricks. / 打了 {len(state.tricks)} 圈后中止。"
    kitty = f"{score.kitty_points} x {score.kitty_multiplier}" if score.kitty_multiplier else "0"
    winner = "attackers / 闲家" if score.outcome.winner == "attackers" else "banker / 庄家"
    penalties = [f"Failed throws / 甩牌罚分: {score.penalties}"] if score.penalties else []
    side = [f"Banker's side / 庄家一方: {' '.join(map(str, state.side))}"] if state.calls else []
    return "\n".join(
        [
            f"Banker / 庄家: {score.banker}",
            *side,
            f"Trump / 主: {state.trump or '-'}",
            f"Trick points / 抓分: {score.trick_points}",
            f"Kitty / 抠底: {kitty}",
            *penalties,
            f"Attackers' points / 闲家得分: {score.captured}",
            f"Winner / 胜方: {winner}",
            f"Levels / 升级: {score.outcome.levels}",
        ]
    )
