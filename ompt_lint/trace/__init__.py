"""Events, the readers of traces, and the monitors that hold a trace to spec/sequences/."""
