"""A table as a pure state machine. It imports no Django and reads no clock.

A command is decided against the state, which gives events. The reducer applies those to the state.
"""
