"""`shengji arena`: the clock, the processes and the terminal around `games.bots.arena`."""
