"""The prompt of `ttt play`."""
