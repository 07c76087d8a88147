"""`shengji referee`: rules questions in, answers out, through the code that tables use."""
